"""Recalling what a part may lean on: its lesson, the parts before it, and the tries so far."""

from collections.abc import Container, Sequence

from tutor.bank.question import Part
from tutor.bank.template import Topic
from tutor.dialogue.conversation import Conversation
from tutor.messages import Message, Say
from tutor.rich import chained
from tutor.teaching.explaining.solutions import answer_text


def recap(parts: Sequence[Part], withheld: Container[Part] = ()) -> list[Message]:
    """Earlier parts, with their answers."""
    lines = [
        "- " + part.prompt.ask + ("" if part in withheld else " Answer: " + answer_text(part))
        for part in parts
    ]
    return [Say(chained(["", "So far:", *lines], "\n"))] if lines else []


def where_we_were(conversation: Conversation) -> list[Message]:
    """Its opening, with the parts that are settled and what has been tried on the open one."""
    opening, question, turn = conversation.start(), conversation.question, conversation.turn
    story, asking = (opening[:1], opening[1:]) if question.story else ([], opening)
    tries = "; ".join(dict.fromkeys(a.typed for a in turn.answers if not a.mark.accepted))
    so_far: list[Message] = [Say(f"You have tried: {tries}", "aside")] if tries else []
    if hints := turn.hints_so_far():
        so_far = [Say("Your hints so far:", "aside"), *hints, *so_far]
    # An open step is what the next line answers, so it stays last.
    at = len(asking) - 1 if turn.open_steps else len(asking)
    return [*story, *recap(question.parts[: turn.index]), *asking[:at], *so_far, *asking[at:]]


def lesson_on(topic: Topic) -> list[Message]:
    lesson = topic.lesson
    return [Say(f"Lesson: {topic.title}", "heading"), Say(lesson)] if lesson else []


def lesson_asked_for(topic: Topic) -> list[Message]:
    return lesson_on(topic) or [Say("This topic has no lesson.")]
