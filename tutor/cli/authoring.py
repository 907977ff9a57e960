"""`new`, `check` and `schema`."""

import json
from importlib.resources import files
from pathlib import Path
from secrets import token_hex

import click

from tutor.authoring.audit import audit
from tutor.authoring.dealing import dealing
from tutor.authoring.variants import Surveyed, surveyed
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
from tutor.long_jobs import counted, long_job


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
        with long_job("Checking"):
            dealings, findings = _problems_in(path or bank_path)
    except BadFile as error:
        dealings, findings = [], error.findings
    for finding in (findings := sorted(set(findings))):
        say(str(finding))
    errors = sum(not finding.warning for finding in findings)
    for line in filter(None, dealings) if not errors else ():
        say(line)
    counts = plural(errors, "error"), plural(len(findings) - errors, "warning")
    print(
        f"Checked {plural(len(dealings), 'question')}:"
        f" {', '.join(counts) if findings else 'all sound'}."
    )
    if errors:
        raise SystemExit(1)


def _problems_in(path: Path) -> tuple[list[str], list[Finding]]:
    """With a line for each question on how it is dealt, which is often empty."""
    _, entries, findings = inspect(bank_files(path), path)
    if not entries and kind_at(path) == "quiz":
        quiz = load_quiz(path)
        return [_dealt(t, surveyed(t)) for t in quiz.templates], audit_quiz(quiz)
    dealings, is_sound = [], all(finding.warning for finding in findings)
    for entry in counted(entries, "Checking questions"):
        variants = surveyed(entry.template)
        findings += (found := entry.locate(audit(entry.template, variants)))
        is_sound = is_sound and all(finding.warning for finding in found)
        dealings.append(_dealt(entry.template, variants) if is_sound else "")
    return dealings, findings


def _dealt(template: Template, variants: list[Surveyed]) -> str:
    summary = dealing(template, variants).summary
    return summary and f"{template.id}: {summary}"


@click.command(epilog="Example: bayes-tutor schema > bank.schema.json")
@click.option("--quiz", is_flag=True, help="For a quiz file.")
def schema_command(quiz: bool) -> None:
    """Print a bank's JSON Schema, for an editor."""
    print(json.dumps(json_schema(QuizSpec if quiz else BankSpec), indent=2))
