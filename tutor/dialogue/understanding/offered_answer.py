"""The one rule for an answer amid talk. Whether the value is right plays no part in it.

A line offers an answer if it has one value, puts it forward, and says nothing that changes it.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tutor.dialogue.chat import Chat
from tutor.dialogue.understanding.intents import SURE, Guess, listener
from tutor.notation.hesitation import without_hesitation
from tutor.notation.numerals import as_seen
from tutor.notation.typed import MAX_TYPED
from tutor.talk_data import any_wording, entries_in, talk_data

_SURE_OF_ANSWERING = 0.55
_NEARLY_AS_LIKELY = 0.1
_WORDS = talk_data("words")["working"]
_NUMERAL = r"-?(?:[.,]?\d++(?:[.,]\d++)*+(?:e-?\d++)?[¼-¾⅐-⅞]?|[¼-¾⅐-⅞])"
_VALUE = (
    r"(?<![\w.])(?:(?:50|fifty)[- ](?:50|fifty)"
    rf"|{_NUMERAL}(?: ?(?:[/:]|in|out of|over|to) ?{_NUMERAL})?(?: ?%| ?per ?cent)?"
    r"|(?:a|one|two|three) (?:half|thirds?|quarters?|fifths?|tenths?))(?:-?ish)?(?!\w)"
)
_A_SUM = r"\d|[*/×÷+=^<>≤≥±|]"
_ROUGHLY = r"(?:(?:about|around|roughly|approx\w*|like|just|only|maybe|probably|still) |~ ?)*$"
_PROPOSING, _GETTING, _CHECKING, _MODEST, _BECAUSE, _DOUBTING = (
    rf"\b{any_wording(_WORDS[kind])}\b"
    for kind in ("proposing", "getting", "checking", "modest", "because", "doubting")
)
_NEW_CLAUSE = rf" ?(?:$|[?,.;!…(]|- |(?!as ){_BECAUSE}|{_DOUBTING}|{_CHECKING})"
_ASKING = r"\b(?:why|how|what|whats|where|which|(?:should|do|can|could|shall) (?:i|we|you|u))\b"
_REFUSING = ("refusable", "dropping", "denying", "negating")
_NOT_YET = {
    word
    for kind in ("stepping", "reporting", "hedging", "unfinished")
    for word in entries_in(_WORDS[kind])
}


class Offer(NamedTuple):
    value: str
    is_sure: bool  # enough to spend an attempt on


def offered_answer(focus: Chat, line: str, guesses: Sequence[Guess]) -> Offer | None:
    text = " ".join(as_seen(line).lower().split())
    if len(text) > MAX_TYPED or focus.choices() or not (found := re.search(_VALUE, text)):
        return None
    value = re.sub(r"-?ish$", "", found[0])
    lead, trail = text[: found.start()], text[found.end() :]
    if not focus.can_read(value) or not _ends_its_clause(trail):
        return None
    # A reason may name anything, and have numbers of its own.
    trail, *reason = re.split(f"(?={_BECAUSE})", trail, maxsplit=1)
    said, why = _pointed(f"{lead} , {trail}"), _pointed("".join(reason))
    if _changes_it(focus, said) or re.search(_ASKING, why):
        return None
    is_torn = re.match(rf"\W*(?=or ){_CHECKING}", trail)  # nobody asks that of a mere step
    opens = bool(re.match(_ROUGHLY, without_hesitation(f"{lead}0")[:-1]))
    is_proposed = re.search(f"{_PROPOSING} {_ROUGHLY}", lead) or (opens and is_torn)
    is_stated = opens or re.search(f"{_GETTING} {_ROUGHLY}", lead)
    score = next((guess.score for guess in guesses if guess.intent == "answering"), 0)
    sounds_like_it = score and (
        score == guesses[0].score or SURE > guesses[0].score <= score + _NEARLY_AS_LIKELY
    )
    if not (is_proposed or is_stated or sounds_like_it):
        return None
    is_contrast = why.startswith(("but", "though"))
    core = without_hesitation(f"{lead}0{trail}").replace("0 if ", "0 ")
    if _is_unfinished(core) or (is_contrast and (_is_unfinished(why) or focus.is_named_in(why))):
        return Offer(value, False) if sounds_like_it else None
    # Only practice knows the story and the steps well enough to rule out a remark on them.
    is_meant = (is_stated and focus.mode == "practice") or (
        sounds_like_it and score >= _SURE_OF_ANSWERING
    )
    is_sure = is_proposed or (is_meant and not focus.is_on_the_way(value))
    is_everyday = value.isdigit() or value in ("0%", "100%")
    is_taken_back = listener().has("correcting", _pointed(trail))
    return Offer(value, bool(is_sure) and not (is_everyday or is_taken_back))


def _ends_its_clause(trail: str) -> bool:
    """As the values in "40% in my mock" and "50% of these" do not."""
    trail = trail.removeprefix(" ish")
    clause = re.search(_NEW_CLAUSE, trail)
    return clause is not None and without_hesitation(f"0{trail[: clause.start()]}") == "0"


def _pointed(text: str) -> str:
    """Without what only doubts the value."""
    return re.sub(f"{_CHECKING}|{_MODEST}", " ", text)


def _changes_it(focus: Chat, said: str) -> bool:
    """Whether the words have a rival value, name some other thing, deny, or ask for something."""
    hears = listener()
    return bool(
        re.search(f"{_A_SUM}|{_VALUE}|{_ASKING}", said)
        or any(hears.has(kind, said) for kind in _REFUSING)
        or hears.things_in(said, focus.story())
        or focus.is_named_in(said)
    )


def _is_unfinished(text: str) -> bool:
    """Whether the value is only a step, another person's, or from another time."""
    return not _NOT_YET.isdisjoint(re.findall(r"[^\W\d]+", _pointed(text).replace("'", "")))
