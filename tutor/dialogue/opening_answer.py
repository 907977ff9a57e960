"""An answer that opens a line, with a doubt or a reason after it. Its value decides nothing."""

import re

from tutor.dialogue.understanding.intents import listener
from tutor.notation.hesitation import without_hesitation, without_reason
from tutor.notation.typed import MAX_TYPED, folded
from tutor.talk_data import any_wording, entries_in, talk_data
from tutor.teaching.claims.mentions import Mentions, words_in
from tutor.teaching.claims.naming import kind_named

_WORDS = talk_data("words")["working"]
_OPENING = (
    r"(?:(?:about|around|roughly|approx\w*|like|just) |~ ?)*"
    r"(\d*\.?\d+(?: ?(?:[/:]|in|out of|over|to) ?\d*\.?\d+)?(?: ?%| ?per ?cent)?)(?![.,]?\d)(.*)"
)
_JOINING = any_wording(f"{_WORDS['because']}; {_WORDS['doubting']}")
_NEW_CLAUSE = rf"[?,.;!…]+(?: |$)| - | \(| (?!as ){_JOINING}\b"
_ASKING = r"\b(?:why|how|what|whats|where|which|(?:should|do|can|could|shall) (?:i|we|you|u))\b"
_NO_ANSWER = {
    word for kind in ("stepping", "reporting", "hedging") for word in entries_in(_WORDS[kind])
} - {"if"}


def opening_answer(line: str, mentions: Mentions) -> str:
    """The number, if the rest is a clause of its own that changes nothing; otherwise empty."""
    text = without_hesitation(folded(line)) if len(line) <= MAX_TYPED else ""
    if not (found := re.fullmatch(_OPENING, text)):
        return ""
    number, rest = found.groups()
    if not (gap := re.search(_NEW_CLAUSE, rest)) or without_hesitation(rest[: gap.start()].strip()):
        return ""
    said = _without_modesty(rest[gap.start() :])
    names_something = kind_named(said)[0] or mentions.in_passing(said)
    has_a_rival = re.search(r"\d", without_reason(said))
    goes_on = re.search(_ASKING, said) or not _NO_ANSWER.isdisjoint(words_in(said))
    asks = any(listener().has(kind, said) for kind in ("refusable", "dropping", "correcting"))
    return "" if names_something or has_a_rival or goes_on or asks or takes_back(said) else number


def takes_back(rest: str) -> bool:
    """Whether what follows a number denies something. A reason or a modest word does not."""
    said = _without_modesty(without_reason(folded(rest)))
    return listener().has("denying", said) or listener().has("negating", said)


def _without_modesty(text: str) -> str:
    return re.sub(rf"\b{any_wording(_WORDS['modest'])}\b", " ", text)
