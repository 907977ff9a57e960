"""An answer in the middle of a chatty line: one value, or a table's cells, amid mere talk."""

import re

from tutor.dialogue.asking import can_be_read
from tutor.dialogue.turn import Turn
from tutor.dialogue.understanding.intents import listener
from tutor.notation.hesitation import without_hesitation, without_reason
from tutor.notation.loose_sums import LooseValue, loose_values
from tutor.notation.typed import folded
from tutor.talk_data import any_wording, entries_in, talk_data
from tutor.teaching.claims.mentions import FILLER, words_in
from tutor.teaching.claims.naming import kind_named
from tutor.teaching.claims.placing import Placer
from tutor.teaching.claims.slips import lacks_last_step

_WORDS = talk_data("words")["working"]
_ROUGHLY = r"(?: (?:about|around|roughly|like|just|only|maybe|probably|still|actually))* ?$"
_PROPOSING, _GETTING = (
    rf"\b{any_wording(_WORDS[kind])}{_ROUGHLY}" for kind in ("proposing", "getting")
)
_DOUBTING = rf"\W*(?:ish\W*)?{any_wording(_WORDS['checking'])}\b"
# As "40% in my mock" and "10% battery" do not.
_ENDS_ITS_CLAUSE = rf" ?-?(?:ish)? *(?:$|[?,.;!]|(?:but|or|again|hopefully)\b)|{_DOUBTING}"
_ASKING = r"\b(?:why|how|what|whats|where|which|(?:should|do|can|could|shall) (?:i|we|you|u))\b"
_NO_ANSWER = {
    word for kind in ("stepping", "reporting", "unfinished") for word in entries_in(_WORDS[kind])
}
_ROUND_A_CELL = FILLER | set(entries_in(_WORDS["round-a-cell"]))


def offered_answer(turn: Turn, line: str) -> str:
    """What to mark, if the line puts it forward and says nothing that changes it; else empty."""
    if turn.ending or turn.open_steps or not (values := loose_values(line)):
        return ""
    if turn.part.prompt.kind == "table":
        return _cells(turn, without_reason(folded(line)))
    if turn.part.prompt.kind != "number" or values[1:]:
        return ""
    (x,) = values
    is_a_count = x.text.isdigit() and turn.part.prompt.form in ("probability", "odds")
    if is_a_count or not can_be_read(x.text, turn.part.prompt):
        return ""
    is_a_ratio = re.fullmatch(r"[\d.]+ ?[/:] ?[\d.]+", x.text)
    if x.is_worked_out or (x.claim and not is_a_ratio and lacks_last_step(turn.part, x.text)):
        return ""
    placer = Placer(turn.question, turn.part, turn.writer())
    is_a_step = any(each.quantity for each in placer.place(values))
    is_doubted, opens = re.match(_DOUBTING, x.trail), _is_padding(x.lead)
    # Nobody asks "or is that too easy" of a mere step.
    is_torn = is_doubted and re.match(r"\W*or ", x.trail)
    is_proposed = is_torn and (opens or re.search(_PROPOSING, x.lead))
    is_offered = re.search(f"{_PROPOSING}|{_GETTING}", x.lead) or (opens and is_doubted)
    is_meant = is_proposed or (is_offered and not is_a_step)
    return x.text if is_meant and _is_only_talk(turn, x, placer) else ""


def _is_padding(text: str) -> bool:
    return set(words_in(text)) <= _ROUND_A_CELL


def _is_only_talk(turn: Turn, x: LooseValue, placer: Placer) -> bool:
    """Its words name no quantity, ask nothing else and leave no work to come."""
    harmless = rf"\b{any_wording(_WORDS['checking'])}\b|\b{any_wording(_WORDS['modest'])}\b"
    said = re.sub(harmless, " ", f"{x.lead} , {x.trail}")
    is_qualified = not re.match(_ENDS_ITS_CLAUSE, x.trail) and without_hesitation(x.trail.strip())
    asks = any(
        listener().has(kind, said) for kind in ("refusable", "dropping", "denying", "negating")
    )
    names = kind_named(said)[0] or placer.namer.mentions.in_passing(said)
    is_of_the_story = listener().things_in(f"{x.before} {x.after}", turn.question.story)
    goes_on = re.search(_ASKING, said) or not _NO_ANSWER.isdisjoint(words_in(said))
    return not (is_qualified or asks or names or is_of_the_story or goes_on)


def _cells(turn: Turn, line: str) -> str:
    """One cell, or the rest of a column. Values go by their rows' names, if they have those."""
    assert turn.sheet
    blanks, values = turn.part.prompt.blanks[turn.sheet.in_reach :], loose_values(line)
    rows = [set(words_in(row)) for column, row in blanks if column == blanks[0][0]]
    if not values or len(values) not in (1, len(rows)) or any(x.is_worked_out for x in values):
        return ""
    if any(x.text.isdigit() or re.match(r" *(?:of|have|has|are|get)\b", x.trail) for x in values):
        return ""  # "part 1", or "15% have it"
    said = words_in(" ".join([*(x.lead for x in values), values[-1].trail]))
    labels = set().union(*rows) if values[1:] else set()
    if not set(said) <= _ROUND_A_CELL | labels:
        return ""
    places = []
    for at, x in enumerate(values):
        own = set(words_in(f"{x.before} {x.after}"))
        named = [place for place, row in enumerate(rows) if values[1:] and row <= own]
        if named[1:]:
            return ""
        places.append(named[0] if named else at)
    if len(set(places)) < len(places):
        return ""
    return " ".join(
        values[places.index(place)].text.replace(" ", "") for place in range(len(values))
    )
