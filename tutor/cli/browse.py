"""`list` and `lesson`."""

from contextlib import suppress
from pathlib import Path

import click

from tutor.cli.options import bank_option, open_bank, topic_option
from tutor.english import plural
from tutor.messages import Message, Say
from tutor.terminal.screen import show, show_by_screens


@click.command(epilog="Example: bayes-tutor list --topic odds")
@bank_option
@topic_option
def list_command(bank_path: Path, topic: str | None) -> None:
    """Topics and questions, in course order."""
    templates = (bank := open_bank(bank_path)).select(topic)
    width = min(max(len(template.id) for template in templates), 30)
    lines: dict[str, list[str]] = {}
    for t in templates:
        about = f"{t.kind:7}  {plural(t.part_count, 'part')}{', varies' if t.varies else ''}"
        lines.setdefault(t.topic, []).append(f"  {t.id:{width}}  {about}")
    messages: list[Message] = []
    for id, entries in lines.items():
        messages += [Say(f"{bank.topics[id].title} (--topic {id})", "heading"), *map(Say, entries)]
    show(messages)


@click.command(epilog="Example: bayes-tutor lesson odds")
@click.argument("topic", required=False)
@bank_option
def lesson_command(topic: str | None, bank_path: Path) -> None:
    """A topic's lesson, or with no topic all of them."""
    bank = open_bank(bank_path)
    messages: list[Message] = []
    for found in bank.topics.values() if topic is None else [bank.topic(topic)]:
        messages += [Say(found.title, "heading"), Say(found.lesson or "This topic has no lesson.")]
    with suppress(EOFError, KeyboardInterrupt):
        show_by_screens(messages)
