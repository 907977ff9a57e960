"""Replies to working that is told in sentences, or in counts of people."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple

from tutor.bank.phrases import Names
from tutor.dialogue.about_choices import about_notation
from tutor.dialogue.about_story import sentence_with
from tutor.dialogue.about_working import what_is_wanted
from tutor.dialogue.asking import can_be_read
from tutor.dialogue.turn import Turn
from tutor.dialogue.understanding.intents import listener
from tutor.engine.events import CERTAIN
from tutor.engine.quantities import Probability, Quantity
from tutor.english import joined, listed
from tutor.errors import TutorError
from tutor.messages import Message, Say
from tutor.notation.display import decimal
from tutor.notation.hesitation import without_hesitation
from tutor.notation.loose_sums import LooseValue, converted_percentage, loose_values
from tutor.talk_data import entries_in, talk_data
from tutor.teaching.claims.findings import uneven
from tutor.teaching.claims.mentions import FILLER, words_in
from tutor.teaching.claims.placing import Placed, Placer, is_hedged
from tutor.teaching.claims.slips import lacks_last_step, percent_slip
from tutor.teaching.explaining.steps import small_questions
from tutor.teaching.wording import describe

MOST_TOLD = 3
_VERBS = {"of", "is", "are", "have", "has", "means", "for"}
_NOT_YET_AN_ANSWER = {
    word
    for kind in ("stepping", "reporting")
    for word in entries_in(talk_data("words")["working"][kind])
}
_ASKING = r"\bwhere\b|^which\b|\b(?:should|do|can|would|shall) (?:i|we)\b"
_ROUGHLY = r"(?: (?:it'?s|it is|that'?s|about|around|roughly|like|just|me))* ?$"
_SIGNS = {"add|sum|plus": "+", "multipl|times": "×", "divid": "/", "subtract|minus": "-"}
_NOT_ASKED = (
    "That is not what this part asks for, so it costs no attempt. I won't check it yet, since that "
    "could give an answer away."
)
_WEIGH_THEM = (
    "The arithmetic is right, but it is no probability yet, as it is above 1. When chances belong "
    "to different cases, each must first count by how likely its case is."
)


class Heard(NamedTuple):
    reply: list[Message]
    answer: str = ""  # a value in the line that may be meant as the answer
    stance: Literal["doubtful", "sure", "denied"] = "doubtful"  # the student's, towards that
    is_true: bool = False  # every value in it is a step, as its words say


def about_numbers(turn: Turn, line: str, is_claim: bool = True) -> Heard:
    """Only a line that `is_claim`, and no question, gets a verdict."""
    names, printed = turn.question.names, turn.question.printed_numbers(turn.part)
    values, conversion = _values(turn, line), converted_percentage(line)
    for claim in filter(None, (conversion, *(x.claim for x in values))):
        if slip := uneven(claim):
            return Heard([Say(slip.text, "bad"), Say("That costs no attempt.", "aside")])
    if conversion and len(values) == 2 and values[0].value in printed:
        return Heard([Say(f"Yes, {' is '.join(conversion.sides)}.", "good")])
    if not values or not (placed := (placer := _placer(turn)).place(values)):
        return Heard([])
    if len(placed) == 1 and _is_described(names, placed[0]):
        placed = [placed[0]._replace(fits=True)]
    if is_claim and all(each.fits for each in placed):
        return Heard(_confirmed(turn, placed), is_true=True)
    sums = (x.claim for x in values if x.claim)
    if slips := [said for each in sums if (said := percent_slip(each, turn.question, turn.part))]:
        return Heard([Say(slips[0], "bad"), Say("That costs no attempt.", "aside")])
    placed = [each if _is_placed(each, placer, printed) else Placed(each.said) for each in placed]
    if is_claim and not placer.facts and (said := _with_no_model(turn, values[-1], printed)):
        onward: list[Message] = [Say(f"To answer, type {turn.part.prompt.wanted}.", "aside")]
        onward = turn.open_steps.prompt() if turn.open_steps else onward
        return Heard([Say(said), *about_notation(line), *onward])
    strays = [each.said for each in placed if not each.quantity and each.said.value not in printed]
    answer = next((x for x in reversed(strays) if _could_answer(turn, x)), None)
    if answer and is_claim and placer.names_a_secret(answer):
        sound = "The arithmetic is right. " if answer.is_worked_out else ""
        return Heard([Say(sound + _NOT_ASKED), Say(what_is_wanted(turn), "aside")])
    mistaken = (each for each in placed if each.said is answer and each.instead)
    if answer and is_claim and placer.is_said_of_another(answer) and (off := next(mistaken, None)):
        free = Say(joined("That costs no attempt.", what_is_wanted(turn)), "aside")
        return Heard([Say(told_of(names, off), "bad"), free])
    is_last = answer and is_claim and answer is values[-1] and not placer.names_another(answer)
    if answer and is_last and (_concludes(answer, line, bool(values[1:])) or reports(turn, line)):
        return Heard([], answer.text, "sure")
    answer = _opening_value(turn, placed[0], line) or answer or _as_a_share(turn, values, placed)
    if not is_claim or " or " in line:
        placed = [each._replace(instead=None) for each in placed]
    told = [
        told_of(names, each) for each in placed if each.quantity or (each.instead and not answer)
    ]
    if answer:
        reply: list[Message] = [Say(joined(*told[:2]))] if told and len(strays) < 2 else []
        return Heard(reply, answer.text, "denied" if is_hedged(answer) else "doubtful")
    if not told:
        return Heard(_about_strays(turn, strays) if is_claim else [])
    unchecked = [each.said.text for each in placed if each.said in strays and not each.instead]
    rest = f"I can't confirm {listed(unchecked, 'or')}." if unchecked and is_claim else ""
    wanted = "" if turn.ending else what_is_wanted(turn)
    return Heard(
        [Say(joined(*told[:MOST_TOLD], rest)), *([Say(wanted, "aside")] if wanted else [])]
    )


def reports(turn: Turn, line: str) -> bool:
    """Whether it ends in the result of the student's own work, be it right or wrong."""
    values, words = loose_values(line), set(words_in(line))
    if not values or not is_stated(last := values[-1], line):
        return False
    if words_in(without_hesitation(last.after.strip())) or words & _NOT_YET_AN_ANSWER:
        return False
    is_ratio = re.fullmatch(r"[\d.]+ ?[/:] ?[\d.]+", last.text)
    is_apart = is_ratio and re.search(r"\w[.!?,:] +$", last.lead)
    is_own = words & {"i", "ive", "we"} and re.search(rf"\b(?:got|get){_ROUGHLY}", last.lead)
    if not (last.is_worked_out or is_apart or is_own or (values[1:] and follows(last))):
        return False
    signs = "".join(x.claim.sides[0] for x in values if x.claim)
    signs += "".join(
        sign for start, sign in _SIGNS.items() if re.search(rf"\b(?:{start})", line.lower())
    )
    return bool(is_apart) or not signs or not lacks_last_step(turn.part, signs)


def is_stated(x: LooseValue, line: str) -> bool:
    """And not asked about, denied, or one of two."""
    is_asked = listener().has("questioning", line) or re.search(_ASKING, line.lower())
    return not (is_asked or is_hedged(x) or re.search(r"\bor\b", x.lead))


def follows(x: LooseValue) -> bool:
    """As the end of "… so about 43%"."""
    return bool(re.search(rf"(?:\b(?:so|therefore|giving|gives|makes)|=){_ROUGHLY}", x.lead))


def what_they_are(turn: Turn, line: str) -> list[Placed]:
    """Those of its numbers that are values in the problem, and open to tell."""
    placed = _placer(turn).place(_values(turn, line))
    return [each._replace(instead=None, is_reversed=False) for each in placed if each.quantity]


def use_of_numbers(turn: Turn, line: str) -> list[Message]:
    """What each of the story's numbers in the line is, and whether this part needs it."""
    placer, names, said = _placer(turn), turn.question.names, []
    needed = {x for step in placer.steps if (x := placer.facts.get(step)) is not None}
    for each in placer.place(_values(turn, line))[:MOST_TOLD]:
        if each.quantity:
            x = placer.facts[each.quantity]
            use = "This part uses it." if {x, 1 - x} & needed else "This part can do without it."
            if each.crowd > 100:
                use = f"That is {decimal(x)} × {int(each.crowd):,}."
            said.append(joined(told_of(names, each._replace(instead=None)), use))
    return [Say(joined(*said))] if said else []


def keeps_to_the_given(turn: Turn, line: str) -> bool:
    """As in "so only the cats", where the cats are what is given."""
    asked = turn.part.keys[0].quantity if turn.part.prompt.kind == "number" else None
    words, placer = set(words_in(line)), _placer(turn)
    is_open = any(listener().has(kind, line) for kind in ("denying", "questioning", "dropping"))
    if not isinstance(asked, Probability) or is_open or words.isdisjoint({"only", "just"}):
        return False
    return "or" not in words and set(placer.namer.mentions.in_passing(line)) == {asked.given}


def _is_described(names: Names, placed: Placed) -> bool:
    """As in "so green is 85%": its words are those of a chance that has that value."""
    x, quantity = placed.said, placed.quantity
    if not isinstance(quantity, Probability) or quantity.given != CERTAIN or placed.instead:
        return False
    said = set(words_in(f"{x.before} {without_hesitation(x.after.strip())}")) - FILLER - {"ones"}
    is_stated = re.search(r"\b(?:is|are) $", x.before)
    return bool(is_stated and said) and said <= set(words_in(names.clause(quantity.of)))


def _placer(turn: Turn) -> Placer:
    return Placer(turn.question, turn.part, turn.writer())


def _with_no_model(turn: Turn, x: LooseValue, printed: frozenset[Fraction]) -> str:
    if any(step.key.value == x.value for step in small_questions(turn.question, turn.part)):
        is_plain = x.value > 1 and not (turn.sheet or is_hedged(x))
        return f"{'Yes, ' if is_plain else ''}{x.text} is a step on the way."
    if x.is_worked_out:
        return "" if _could_answer(turn, x) else "The arithmetic is right."
    story = turn.question.story
    if x.value in printed:
        return sentence_with(story, x.value) or f"The story does give {x.text}."
    if turn.part.prompt.choices and 0 < x.value < 1 and (told := sentence_with(story, 1 - x.value)):
        return f"{told} That does leave {x.text} for the rest."
    return ""


def _is_placed(placed: Placed, placer: Placer, printed: frozenset[Fraction]) -> bool:
    """A value that this part has no use for, with no words to place it, may be an answer."""
    has_words, x = placed.fits or placed.instead or placed.crowd > 1, placed.said.value
    return bool(has_words) or not printed.isdisjoint([x, 1 - x]) or placed.quantity in placer.steps


def _values(turn: Turn, line: str) -> list[LooseValue]:
    names = {Fraction(0), Fraction(1)}
    with suppress(TutorError):
        names |= (
            set() if turn.question.model.population else turn.question.printed_numbers(turn.part)
        )
    return loose_values(line, names)


def _could_answer(turn: Turn, x: LooseValue) -> bool:
    prompt = turn.part.prompt
    is_odd_one = x.text.isdigit() and prompt.form in ("probability", "odds") and x.value > 1
    is_open = prompt.kind == "number" and not turn.ending
    return is_open and not is_odd_one and can_be_read(x.text, prompt)


def _opening_value(turn: Turn, first: Placed, line: str) -> LooseValue | None:
    """As in "95% because 5% are wrong", but not "95% of them are well"."""
    x, after = first.said, words_in(first.said.after)
    is_subject = first.fits or first.instead or first.is_reversed or set(after[:1]) & _VERBS
    is_first = not x.claim and without_hesitation(line.strip()).startswith(x.text)
    is_taken_back = listener().has("correcting", line)
    return x if is_first and not (is_subject or is_taken_back) and _could_answer(turn, x) else None


def _as_a_share(
    turn: Turn, values: Sequence[LooseValue], placed: Sequence[Placed]
) -> LooseValue | None:
    """A last count that is no step, over the crowd that the line names."""
    crowds, last = [x for x in values if all(x is not each.said for each in placed)], placed[-1]
    asked = turn.part.keys[0].quantity if turn.part.keys else None
    is_of_all = isinstance(asked, Probability) and asked.given == CERTAIN
    if not crowds or not is_of_all or last.quantity:
        return None
    share = LooseValue(f"{last.said.text}/{crowds[0].text}", last.said.value / crowds[0].value)
    return share if _could_answer(turn, share) else None


def _concludes(x: LooseValue, line: str, has_working: bool) -> bool:
    """The line ends in "so 495/5470" or "I meant 0.09". A lone "so 1/3" may be only a step."""
    is_last = not words_in(without_hesitation(x.after.strip()))
    said = without_hesitation(line.lower())
    is_doubted = not line.lower().rstrip(".! ").endswith(said[-8:])  # as only an answer is
    ends_in_a_ratio = re.search(r"\bso +[\d.]+ ?[/:] ?[\d.]+\W*$", said)
    is_ratio = ends_in_a_ratio and (has_working or is_doubted)
    names = entries_in(talk_data("words")["working"]["answering"])
    is_named = any(word in names for word in words_in(x.before)[-2:])
    return is_last and not is_hedged(x) and bool(is_ratio or is_named)


def _about_strays(turn: Turn, strays: Sequence[LooseValue]) -> list[Message]:
    sums = [x for x in strays if x.claim and "+" in x.claim.text]
    is_past_one = sums and sums[-1].value > 1 and turn.part.prompt.form == "probability"
    if is_past_one and not turn.question.model.population:
        return [Say(_WEIGH_THEM), Say("That costs no attempt. `hint` shows a way in.", "aside")]
    if counts := [x.text for x in strays if x.value > 2 and turn.question.model.population]:
        advice = "Check that no case is counted twice: some of a group are already in its total."
        return [Say(f"I can't confirm {listed(counts, 'or')} as a count here. {advice}")]
    if (
        any(x.is_worked_out and x.value > 1 for x in strays)
        and turn.part.prompt.form == "probability"
    ):
        return [
            Say("The arithmetic is right. For a probability, divide a count by its whole group.")
        ]
    return []


def _confirmed(turn: Turn, placed: Sequence[Placed]) -> list[Message]:
    placed = list({each.quantity: each for each in placed}.values())
    facts = [_fact(turn.question.names, p.said, p.quantity, p.crowd) for p in placed if p.quantity]
    said = (
        facts[0] if len(facts) == 1 else "those are right:\n" + "\n".join(f"- {f}." for f in facts)
    )
    reply: list[Message] = [Say(f"Yes, {said}{'' if facts[1:] else '.'}", "good")]
    if turn.ending:
        return reply
    if steps := turn.open_steps:
        key = steps.step.key if steps.wants_a_number else None
        if key and any(each.quantity == key.quantity for each in placed):
            return turn.step(steps, str(key.value))
        return reply + steps.prompt()
    turn.own_work.settle([each.quantity for each in placed if each.quantity])
    if any(each.crowd > 100 for each in placed) and (wanted := what_is_wanted(turn)):
        return [*reply, Say(f"Carry on with the counts. {wanted}", "aside")]
    return [*reply, turn.own_work.nudge()]


def told_of(names: Names, placed: Placed) -> str:
    x, quantity, crowd, _, instead, is_reversed = placed
    if instead and not is_reversed:
        other = f"It is {_what(names, quantity, crowd)}." if quantity else ""
        return joined(f"Check that: {_fact(names, x, instead, crowd, 'is not')}.", other)
    said = f"{_fact(names, x, quantity, crowd)}." if quantity else ""
    order = f"Mind the order: {said} The other way round is a different share."
    return order if is_reversed else said


def _fact(
    names: Names, x: LooseValue, quantity: Quantity, crowd: Fraction, verb: str = "is"
) -> str:
    if crowd == 100:
        return f"{x.text}% {verb} {describe(names, quantity)}"
    among = f" out of {int(crowd):,}" if crowd > 1 else ""
    return f"{x.text}{among} {verb} {_what(names, quantity, crowd)}"


def _what(names: Names, quantity: Quantity, crowd: Fraction) -> str:
    if crowd > 100 and isinstance(quantity, Probability) and not any(quantity.given):
        return f"the number of cases where {names.clause(quantity.of)}"
    return describe(names, quantity)
