"""Replies to a student who lists cases, counts them, or wonders about what the story leaves out."""

import re
from fractions import Fraction

from tutor.dialogue.about_story import from_the_story
from tutor.dialogue.about_working import cases_that_count
from tutor.dialogue.turn import Turn
from tutor.messages import Message, Say
from tutor.notation.typed import MAX_TYPED, folded
from tutor.talk_data import any_wording, talk_data
from tutor.teaching.explaining.steps import small_questions

_WORDS = talk_data("words")["working"]
_SMALL = [
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
_COUNTED = rf"(?<![\d./])\b(\d{{1,6}}|{'|'.join(_SMALL)}) (?:\w+ )?{any_wording(_WORDS['cases'])}\b"
_PAIR = r"(?<![\d.])(?:\(\d, ?\d\)|\d[-+&]\d)(?![\d.]\d|\d)"
_LISTING = "Listing the cases is a good way in."
_SIFTING = (
    "Keep the cases that fit what you know, and cross out any others. Then ask what share of "
    "those that are left fit what is asked."
)
_NOTHING_ELSE = "Go by the story as it stands: whatever it leaves out plays no part."


def what_it_turns_on(turn: Turn) -> list[Message]:
    """With no model to say which cases count, the general way, where a probability is wanted."""
    is_a_chance = turn.part.prompt.kind == "number" and turn.part.prompt.form == "probability"
    return cases_that_count(turn) or ([Say(_SIFTING)] if is_a_chance else [])


def about_cases(turn: Turn, line: str) -> list[Message]:
    """For `GG GB BG BB` and `so that's five ways`. A line with a share in it is left to others."""
    text = folded(line[:MAX_TYPED])
    if turn.ending or turn.open_steps or re.search(r"\d ?[/%:]|\.\d|\d (?:out of|in|over) ", text):
        return []
    opening = [Say(_LISTING)] if _is_a_listing(text) or _names_cases(line) else []
    told = _about_a_count(turn, text) or opening
    return [*told, *what_it_turns_on(turn)] if told else []


def _is_a_listing(text: str) -> bool:
    """Three or more pairs of numbers, or of words that are spelt from the same two letters."""
    words = set(re.findall(r"\b[a-z]{2,4}\b", text))
    alphabets = {frozenset(word) for word in words if len(set(word)) == 2}
    spelt = (sum(set(word) <= letters for word in words) for letters in alphabets)
    return max([len(set(re.findall(_PAIR, text))), *spelt]) > 2


def _names_cases(line: str) -> bool:
    """In capitals, two are enough: `only GG and GB are left`."""
    words = set(re.findall(r"\b[A-Z]{2,3}\b", line[:MAX_TYPED]))
    return len(words) > 1 and len(set("".join(words))) == 2 and "(" not in line


def _about_a_count(turn: Turn, text: str) -> list[Message]:
    """Only an author's own steps: a model's counts are placed by their words."""
    if not turn.part.steps or re.search(r"\b(?:not|why|how|(?:is|are|ca|do)n'?t)\b", text):
        return []
    counts = [
        Fraction(_SMALL.index(n) + 2 if n in _SMALL else n) for n in re.findall(_COUNTED, text)
    ]
    keys = {key.value for key in turn.part.keys}
    for step in small_questions(turn.question, turn.part):
        if step.key.value in counts and step.key.value not in keys:
            return [Say(f'Yes, {step.key.value} is right for this step: "{step.ask}"', "good")]
    return []


def beyond_the_story(turn: Turn, line: str) -> list[Message]:
    """For `what if they're twins`. With an "I" in it, the line is about the student's own work."""
    text = folded(line[:MAX_TYPED])
    is_wondering = re.search(rf"\b{any_wording(_WORDS['wondering'])}\b", text)
    if (
        not is_wondering
        or "why" in text
        or re.search(r"\d|\b(?:i|im|my|me|we)\b", text[is_wondering.start() :])
    ):
        return []
    told = from_the_story(turn.question.story, text[is_wondering.start() :])
    return [*told, Say(_NOTHING_ELSE), *what_it_turns_on(turn)]
