"""Talk about the choices of a part, and about notation. None of it depends on which is right."""

import re
from collections.abc import Sequence

from tutor.bank.prompt import LETTERS
from tutor.messages import Message, Say
from tutor.notation.hesitation import without_hesitation
from tutor.notation.typed import MAX_TYPED, folded
from tutor.talk_data import any_wording, talk_data

_CHANCE = r"\b[Pp]r? ?\(([^()]+)\)"
_SIGNS = {
    r"(\w+)(?:ᶜ|\^c|')": r"(not \1)",
    r" ?[∩&] ?| n ": " and ",
    r" ?∪ ?": " or ",
    r" ?\| ?": ", given ",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_SHORT = 6  # words
_THE_BAR = "What comes after the bar is already known, and says which cases we look at."


def choices_in(line: str, choices: Sequence[str], story: str) -> list[int]:
    """By letter, by place, or in words: "pass given lessons". A story's own letters are none."""
    own = set(re.findall(r"\b[B-Z]\b|(?<=[a-z] )A\b", story))
    words = talk_data("words")["choices"]
    text = re.sub(_CHANCE, " ", line[:MAX_TYPED])
    text = folded(re.sub(r"\b[A-Z]\b", lambda m: " " if m[0] in own else m[0], text))
    text = re.sub(rf"\ba (?!{any_wording(words['after-a'])}\b)(?=\w)", " ", text)  # the article
    text = re.sub(r"\b(?:little|small|tiny|raised) c\b", " ", text)  # the sign for "not"
    letters = re.findall(r"(?<![\w'’])([a-h])(?![\w'’])", text)
    found = [LETTERS.index(letter) for letter in letters]
    for place in re.findall(rf"\b({'|'.join(_ORDINALS)}|last) (?:one|option|choice)\b", text):
        if len(text.split()) <= _SHORT:  # "can I see the last one again" is about a question
            found.append(len(choices) - 1 if place == "last" else _ORDINALS.index(place))
    found += [at for at, choice in enumerate(choices) if _ends_with(line, choice)]
    return [at for at in dict.fromkeys(found) if at < len(choices)]


def is_plainly_chosen(line: str, choices: Sequence[str], place: int) -> bool:
    """The line is nothing but that choice, or is its letter and then a reason."""
    text = folded(without_hesitation(line[:MAX_TYPED])).strip("?.! ")
    by_place = rf"(?:the )?(?:{'|'.join(_ORDINALS)}|last) (?:one|option|choice)"
    letter, because = (
        rf"\(?{LETTERS[place]}\)?",
        any_wording(talk_data("words")["working"]["because"]),
    )
    by_letter = rf"{letter},? {because} .*|.* so (?:it'?s )?{letter}"
    is_alone = len(_spoken(text).split()) <= len(_spoken(choices[place]).split())
    return bool(re.fullmatch(f"{by_place}|{by_letter}", text)) or (
        is_alone and _ends_with(text, choices[place])
    )


def _ends_with(line: str, choice: str) -> bool:
    """A choice in notation, however it is spelt or said, at the end of a line that has no other."""
    if not re.fullmatch(_CHANCE, choice) or len(re.findall(_CHANCE, line)) > 1:
        return False
    wording = _spoken(choice)
    if found := re.search(rf"{_CHANCE}\W*$", line):
        return _spoken(found[0]) == wording
    ending = rf"(?:^|\bso |\bof ){re.escape(wording)}$"
    return " " in wording and bool(re.search(ending, _spoken(line)))


def _spoken(text: str) -> str:
    said = re.sub(_CHANCE, lambda m: _aloud(m[1]), text[:MAX_TYPED])
    return re.sub(r"[,()]", "", folded(said)).strip("?.! ")


def read_aloud(choices: Sequence[str], places: Sequence[int]) -> list[Message]:
    """Those of them that are in notation."""
    lines = [
        f"- ({LETTERS[at]}) is {_in_words(choices[at])}."
        for at in places
        if re.search(_CHANCE, choices[at])
    ]
    bar = [Say(_THE_BAR)] if any("|" in choices[at] for at in places) else []
    return [Say("\n".join(lines)), *bar] if lines else []


def about_notation(line: str) -> list[Message]:
    found = list(dict.fromkeys(match[0] for match in re.finditer(_CHANCE, line[:MAX_TYPED])))[:3]
    if len(found) > 1 and re.search(r"=|\) ?[*×x]", line):
        return [Say(" ".join(talk_data("replies")["identities"].values()))]
    said = [f'{each} reads "{_in_words(each)}".' for each in found]
    sides = [[side.strip() for side in each[each.index("(") + 1 : -1].split("|")] for each in found]
    if len(sides) == 2 and sides[0] != sides[1] == sides[0][::-1]:
        said.insert(0, "They are not the same, and can be far apart.")
    if "|" in "".join(found):
        said.append(f"{_THE_BAR} It says nothing of cause, or of which came first.")
    elif re.search(r"∩| and ", "".join(found)):
        said.append('With "and", the order does not matter: both must happen.')
    return [Say(" ".join(said))] if said else []


def _in_words(text: str) -> str:
    said = re.sub(_CHANCE, lambda m: f"the probability of {_aloud(m[1])}", text)
    return said.replace(" + ", ", plus ").replace(" × ", ", times ")


def _aloud(inside: str) -> str:
    for sign, words in _SIGNS.items():
        inside = re.sub(sign, words, inside)
    return inside
