"""Doubt, apology and second thoughts round an answer. None of it changes what is answered."""

import re
from functools import cache

from tutor.talk_data import any_wording, talk_data

_GAP = r"(?:[\s,;!?…]|[:.](?!\d)|-(?= ))"
_FACE = r"(?<!\s)\s++(?:[:;]-?[()/|dp]|[\U0001f300-\U0001faff]+)$"
_LONGEST = 300


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For what comes before an answer, and after it."""
    said = talk_data("hesitation")
    before, after = (any_wording(said["either-side"] + said[side]) for side in ("before", "after"))
    return (
        re.compile(rf"{before}(?:{_GAP}+|$)", re.I),
        # A gap is tried once, from its start, or a long one would take its length squared.
        re.compile(rf"(?<!{_GAP}){_GAP}++\(?{after}{_GAP}*+(?:\)|(?<!\)))$", re.I),
    )


def without_reason(text: str) -> str:
    """`Beta(11, 9), because 6 were cured` is `Beta(11, 9)`."""
    because = any_wording(talk_data("words")["working"]["because"])
    return re.split(rf"(?i),? {because} ", text, maxsplit=1)[0]


def without_hesitation(text: str) -> str:
    """`um i think maybe 0.09? not sure` is `0.09`. A denial such as `not 0.09` stays."""
    if len(text) > _LONGEST or not re.search(r"[^\W\d]{2}|\s\D+$", text):
        return text
    text, start = re.sub(_FACE, "", text, flags=re.I), 0
    before, after = _patterns()
    while found := before.match(text, start):
        start = found.end()
    if "meant" in text[:start].lower():
        text = re.sub(r",? not [\d.,/%]+$", "", text)
    text = text[start:]
    while found := after.search(text):
        if found[0].count("(") != found[0].count(")"):
            break
        text = text[: found.start()]
    return text
