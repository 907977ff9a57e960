"""`new`, `check` and `schema`."""

import json
from importlib.resources import files
from pathlib import Path
from secrets import token_hex

import click

from tutor.authoring.audit import audit
from tutor.authoring.dealing import dealing
from tutor.bank.files import bank_files
from tutor.bank.problems import BadFile, Finding
from tutor.bank.reading.file_kinds import kind_at
from tutor.bank.reading.inspection import inspect
from tutor.bank.reading.schema import BankSpec
from tutor.bank.reading.schema_errors import json_schema
from tutor.bank.template import Template
from tutor.classroom.setting.assignment import audit_quiz
from tutor.classroom.setting.quiz_file import QuizSpec, load_quiz
from tutor.cli.options import PATH, bank_option, say
from tutor.english import plural
from tutor.files import write_new


@click.command(epilog="Examples: bayes-tutor new mine.yaml; bayes-tutor new quiz week3.yaml")
@click.argument("words", nargs=-1, metavar="[bank|quiz] [FILE]")
@click.option("--quiz", is_flag=True, help="The same as `new quiz`.")
def new_command(words: tuple[str, ...], quiz: bool) -> None:
    """Write a commented, working bank or quiz to start from."""
    kind = "quiz" if quiz else "bank"
    if words[:1] in (("bank",), ("quiz",)):
        kind, words = words[0], words[1:]
    if len(words) > 1:
        raise click.UsageError("give one file; put a name with spaces in quotes")
    file = Path(words[0] if words else f"{kind}.yaml")
    text = (files("tutor.cli") / f"starters/{kind}.yaml").read_text(encoding="utf-8")
    write_new(file, text.replace("id: BANK-ID", f"id: bank-{token_hex(4)}"))
    say(f'Wrote {file}. Edit it, then run: bayes-tutor check "{file}"')


@click.command(epilog="Example: bayes-tutor check --bank mine.yaml")
@click.argument("path", type=PATH, required=False)
@bank_option
def check_command(path: Path | None, bank_path: Path) -> None:
    """Report every problem in a bank or a quiz, with its mend."""
    try:
        templates, findings = _problems_in(path or bank_path)
    except BadFile as error:
        templates, findings = [], error.findings
    for finding in (findings := sorted(set(findings))):
        say(str(finding))
    errors = sum(not finding.warning for finding in findings)
    for template in templates if not errors else ():
        if (dealt := dealing(template)).summary:
            say(f"{template.id}: {dealt.summary}")
    counts = plural(errors, "error"), plural(len(findings) - errors, "warning")
    print(
        f"Checked {plural(len(templates), 'question')}:"
        f" {', '.join(counts) if findings else 'all sound'}."
    )
    if errors:
        raise SystemExit(1)


def _problems_in(path: Path) -> tuple[list[Template], list[Finding]]:
    _, entries, findings = inspect(bank_files(path), path)
    if not entries and kind_at(path) == "quiz":
        quiz = load_quiz(path)
        return quiz.templates, audit_quiz(quiz)
    templates = [entry.template for entry in entries]
    return templates, findings + [f for e in entries for f in e.locate(audit(e.template))]


@click.command(epilog="Example: bayes-tutor schema > bank.schema.json")
@click.option("--quiz", is_flag=True, help="For a quiz file.")
def schema_command(quiz: bool) -> None:
    """Print a bank's JSON Schema, for an editor."""
    print(json.dumps(json_schema(QuizSpec if quiz else BankSpec), indent=2))
