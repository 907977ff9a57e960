"""A conversation's own replies to talk, ahead of any command or stock reply.

Beside the intents, it is asked about a line's contents: `figures` for what its numbers settle
whatever its words, `claim` for numbers that are stated,
`truth` for those only if they are all right, `numbers` for any others,
`forms`, `choices`, `notation`, `beyond` for what the story leaves out, `terms`, `unknown` when all
else has failed, and `bearings` for what the part turns on.
"""

import re
from itertools import islice

from tutor.bank.prompt import LETTERS
from tutor.dialogue.about_cases import about_cases, beyond_the_story, what_it_turns_on
from tutor.dialogue.about_choices import about_notation, choices_in, is_plainly_chosen, read_aloud
from tutor.dialogue.about_forms import about_forms
from tutor.dialogue.about_numbers import (
    about_numbers,
    follows,
    is_stated,
    keeps_to_the_given,
    reports,
    told_of,
    use_of_numbers,
    what_they_are,
)
from tutor.dialogue.about_story import about_a_letter, from_the_story, plain_meanings
from tutor.dialogue.about_working import (
    cases_that_count,
    open_working,
    what_is_asked,
    what_is_wanted,
)
from tutor.dialogue.cells_in_words import cells_in_words
from tutor.dialogue.common_commands import calculate_in
from tutor.dialogue.conversation import Conversation
from tutor.dialogue.part_questions import about_the_part, source_of
from tutor.dialogue.turn import Turn
from tutor.dialogue.understanding.intents import listener
from tutor.engine.quantities import Role, role
from tutor.engine.rules import Rule
from tutor.english import joined
from tutor.messages import Message, Say
from tutor.notation.loose_sums import loose_values
from tutor.notation.typed import MAX_TYPED, folded, numbers_in
from tutor.talk_data import any_wording, entries_in, talk_data
from tutor.teaching.claims.findings import uneven
from tutor.teaching.claims.formulas import when_it_holds
from tutor.teaching.claims.mentions import FILLER, words_in
from tutor.teaching.claims.spelling import one_spelling
from tutor.teaching.marking.own import NO_OWN
from tutor.teaching.pictures.catalogue import helpful_pictures, picture_names
from tutor.teaching.pictures.subject import subject_for

_NOT_YET = (
    "That isn't one of the steps that I can show you yet. `hint` builds the working up to it."
)
_AS_IT_STANDS = "Take it as it stands: it has all that you need, and there is no trick."
_AVERAGES = (Rule.TOTAL_PROBABILITY, Rule.PREDICTION)
_AN_AVERAGE = "If they are equally likely, that is the same as dividing by how many there are."
_NO_PLAIN_AVERAGE = "Not a plain average: the likelier case must count for more."
_EVEN_AT_FIRST = (
    "At the start they are equally likely, yes. Once something is seen they need not be: each then "
    "counts by how well it explains that."
)
_FEW_WORDS = 4
_NO_VERDICT = "I can't judge reasoning in words, so set yours beside this."


def own_reply(talk: Conversation, intent: str, line: str) -> list[Message] | None:
    turn = talk.turn
    told: list[Message] | None
    match intent:
        case "claim" | "numbers":
            return _numbers(talk, line, is_claim=intent == "claim")
        case "forms":
            return about_forms(line)
        case "figures":
            return _figures(talk, line)
        case "choices":
            return _choices(talk, line)
        case "notation":
            if told := _about_a_formula(talk, line):
                return told
            return about_notation(line) if not re.search(r"= ?[\d.]+%?\W*$", line) else None
        case "unknown":
            return _unknown(talk, line)
        case "beyond":
            is_of_a_term = talk.definitions().found("define", line, is_sure=False)
            return None if is_of_a_term else beyond_the_story(turn, line)
        case "terms":
            return _signs_in(line) or talk.definitions().found("define", line, is_sure=False)
        case "bearings":
            return [] if turn.ending or turn.open_steps else what_it_turns_on(turn)
        case "hint" | "truth" if loose_values(line):  # "I got 0.05, now what?"
            heard = about_numbers(turn, line)
            return heard.reply if heard.is_true else None
        case "again" | "asked" | "simpler" if told := _about_the_step(turn):
            return told
        case "reverse" if turn.part.prompt.form == "odds":
            return [_stock_reply("why-odds")]
        case "reverse" | "even" if told := _why_not_that(turn, intent, line):
            return told
        case "why" if not turn.reason and (told := _why_not_that(turn, "reverse", line)):
            return told
        case "symbols" | "define" | "formula" | "again" if told := _signs_in(line):
            return told
        case "operation" | "plan" if "averag" in line.lower() and _is_weighted(turn):
            return [Say(_NO_PLAIN_AVERAGE), *(about_the_part(talk.turns, "operation", line) or [])]
        case "reverse" if told := cases_that_count(turn):
            return [_stock_reply("reverse"), *told]
        case "again" if turn.answers and not (turn.reason or turn.ending):
            return [*cases_that_count(turn), *(about_the_part(talk.turns, intent, line) or [])]
        case "origin" if re.search(r"\b10+,?000\b", line) and len(numbers_in(line)) == 1:
            return [_stock_reply("crowd")]
        case "why-divide" if open_working(turn) and open_working(turn)[-1].rule in _AVERAGES:
            return [*cases_that_count(turn), Say(_AN_AVERAGE)]
        case "one-right" if turn.part.prompt.kind == "selection":
            return [Say(f"Here more than one may be right. Type {turn.part.prompt.wanted}.")]
        case "calc":
            return calculate_in(line)
        case "define" | "compare" | "hypotheses":
            return _meaning(talk, intent, line)
        case "story":
            told = from_the_story(talk.question.story, line)
            return [*told, Say(_AS_IT_STANDS, "aside")] if told else None
        case "needed" if told := use_of_numbers(turn, line):
            return told
        case "needed" | "reasoning":
            told = cases_that_count(turn) or [
                *from_the_story(talk.story(), line),
                *what_it_turns_on(turn),
            ]
            opening = [Say(_NO_VERDICT, "aside")] if intent == "reasoning" else []
            opening = [Say("Yes.", "good")] if keeps_to_the_given(turn, line) else opening
            return [*opening, *told] if told else None
        case "origin":
            told = source_of(talk.turns, _example(talk), line) or use_of_numbers(turn, line)
            if not told and re.search(r"(?i)\b(?:i|my)\b", line):  # their own number
                told = _numbers(talk, line, is_claim=False) or []
            return told or [Say(_NOT_YET)]
        case "format" | "mistake" | "dispute" | "faulty" | "previous" | "on-track" | "plan" if (
            told := _with_its_answer(talk, intent, line)
        ):
            return told
        case "options" if told := read_aloud(talk.choices(), range(len(talk.choices()))):
            return told
        case "picture" | "tree" | "counts" | "grid" if not turn.part.working.goals:
            return [Say(talk_data("replies")["undrawn"][intent])]
        case "picture":
            return _picture(turn)
        case "discouraged":  # whose stock reply offers them
            turn.offered_steps = not talk.done
        case "last-hint":
            none = Say("You have had no hint on this part. `hint` gives one.")
            return turn.hints_so_far() or [none]
        case "simpler":
            return _simpler(talk)
    reply = about_the_part(talk.turns, intent, line)
    if reply is None and intent == "again" and (told := what_is_asked(turn)):
        return [Say("Put another way:"), *told]
    if reply is None and intent in ("again", "asked", "differs"):
        again = Say("Here it is again. If it still isn't clear, `hint` makes a start.")
        return [again, *talk.start()]
    return reply


def _stock_reply(intent: str) -> Say:
    return Say(talk_data("replies")[intent]["any"])


def _figures(talk: Conversation, line: str) -> list[Message] | None:
    turn = talk.turn
    if told := about_forms(line, turn.answers[-1].typed if turn.answers else ""):
        return told
    if _sets_and_beside_given(line):
        return [_stock_reply("and-given")]
    if told := about_cases(turn, line):
        return told
    if turn.ending or not (values := loose_values(line)):
        return None
    if (steps := turn.open_steps) and steps.wants_a_number and is_stated(x := values[-1], line):
        is_a_result = x.is_worked_out or (bool(values[1:]) and follows(x))
        is_sound = not any(uneven(each.claim) for each in values if each.claim)
        is_another = not steps.judge(x.text).accepted and what_they_are(turn, x.text)
        if is_a_result and is_sound and not is_another and len(x.after.split()) < _FEW_WORDS:
            return talk.answer(x.text)
    if cells := cells_in_words(turn, line):
        return talk.take_as_answer(cells)
    is_an_answer = reports(turn, line) and about_numbers(turn, line).stance == "sure"
    return _numbers(talk, line, is_claim=True) if is_an_answer else None


def _why_not_that(turn: Turn, intent: str, line: str) -> list[Message]:
    """What the number is in this problem. The stock passage follows only if it fits."""
    placed, goals = what_they_are(turn, line)[:1], turn.part.working.goals
    if intent == "even" and goals and turn.part.working.model.uniform:
        return [Say(_EVEN_AT_FIRST), *cases_that_count(turn)]
    if not placed or not (quantity := placed[0].quantity):
        is_a_number = (
            intent == "reverse" and len(loose_values(line)) == 1 and cases_that_count(turn)
        )
        return what_is_asked(turn) if is_a_number else []
    is_turned = role(quantity) is Role.LIKELIHOOD and Role.POSTERIOR in map(role, goals)
    fact = Say(joined(told_of(turn.question.names, placed[0]), what_is_wanted(turn)))
    passage = [_stock_reply(intent)] if is_turned and intent == "reverse" else []
    return [fact, *passage, *cases_that_count(turn)]


def _is_weighted(turn: Turn) -> bool:
    is_average = any(step.rule is Rule.TOTAL_PROBABILITY for step in open_working(turn)[-1:])
    return is_average and not turn.part.working.model.uniform


def _sets_and_beside_given(line: str) -> bool:
    """The same two things, joined once by each. Neither is then looked up as a term."""
    words = words_in(line[:MAX_TYPED])
    comparing = entries_in(talk_data("words")["working"]["comparing"])
    twice = {word for word in words if words.count(word) > 1} - FILLER - {"and"}
    is_compared = "and" in words and words.count("given") == 1 and set(comparing) & set(words)
    return bool(is_compared and twice) and not loose_values(line)


def _signs_in(line: str) -> list[Message]:
    signs, text = talk_data("signs"), folded(line[:MAX_TYPED].replace("ᶜ", "^c"))
    named = (
        sign["means"]
        for sign in signs.values()
        if re.search(rf"(?<![a-z]){any_wording(sign['names'])}(?![a-z])", text)
        or any(mark in text for mark in sign.get("marks", ()))
    )
    return [Say(means) for means in islice(named, 1)]


def _about_a_formula(talk: Conversation, line: str) -> list[Message]:
    """Not if it has one of the choices in it, since that would try it for free."""
    is_asked = any(
        re.search(r"[-−=+×*/÷]", choice) and one_spelling(choice) in one_spelling(line[:MAX_TYPED])
        for choice in talk.choices()
    )
    holds, steps = "unknown" if is_asked else when_it_holds(line), talk.turn.open_steps
    if (said := talk_data("replies")["holds"].get(holds)) and holds != "always":
        said += f"\n{talk_data('replies')['identities']['rules']}"
    return [Say(said), *(steps.prompt() if steps else [])] if said else []


def _numbers(talk: Conversation, line: str, is_claim: bool) -> list[Message] | None:
    reply, answer, stance, _ = about_numbers(talk.turn, line, is_claim)
    if stance == "sure":
        return talk.take_as_answer(answer)
    if stance == "denied":
        return [*reply, Say(f"I won't say yet how it compares with {answer}. What do you make it?")]
    return [*reply, *(talk.ask_if_answer(answer) if answer else [])] or None


def _with_its_answer(talk: Conversation, intent: str, line: str) -> list[Message] | None:
    """For `0.083 ok or more digits`, where the line has an answer that has not been given."""
    answer = about_numbers(talk.turn, line, is_claim=False).answer
    if not answer or any(answer == given.typed for given in talk.turn.answers):
        return None
    rule = about_the_part(talk.turns, intent, line) if intent == "format" else None
    return [*(rule or []), *(_numbers(talk, line, is_claim=False) or [])]


def _choices(talk: Conversation, line: str) -> list[Message] | None:
    choices, turn = talk.choices(), talk.turn
    if not (places := choices_in(line, choices, talk.question.story) if choices else []):
        return None
    is_doubted = listener().has("denying", line) or listener().has("questioning", line)
    if turn.part.prompt.kind == "selection":  # where one letter may be only part of the answer
        if is_doubted:
            return [Say("I won't say until you choose."), *read_aloud(choices, places)]
        return talk.ask_if_answer(", ".join(LETTERS[place] for place in places))
    if any(given.mark.picked == tuple(places) for given in turn.answers):
        return about_the_part(talk.turns, "mistake", line)
    if len(places) == 2 and (listener().has("correcting", line) or re.search(r"\bno\b", line)):
        return talk.ask_if_answer(f"({LETTERS[places[-1]]})")
    aloud = read_aloud(choices, places)
    if len(places) == 1 and not (is_doubted and not listener().has("concluding", line)):
        letter = f"({LETTERS[places[0]]})"
        if is_plainly_chosen(line, choices, places[0]):
            return talk.take_as_answer(letter)
        return talk.ask_if_answer(letter)
    if len(places) == 1 and aloud and not listener().has("denying", line):
        return aloud
    if len(places) == 1:
        said = "Ruling one out is a good way to go, but I won't say until you choose."
    else:
        said = "They differ, and only one is right. Hold each against the question's own words."
    return [Say(said), *aloud, Say("Which do you pick? `hint` can help you decide.", "aside")]


def _meaning(talk: Conversation, intent: str, line: str) -> list[Message]:
    """A technical term, an everyday word in its set sense, or what the story says of it."""
    terms, story = talk.definitions(), talk.question.story
    if (told := about_a_letter(story, line)) and not terms.found("define", line):
        return told
    return (
        terms.found(intent, line, is_sure=False)
        or [Say(meaning) for meaning in plain_meanings(line)]
        or terms.found(intent, line)
        or _in_its_place(talk, line)
        or terms.reply_to(intent, line)
    )


def _in_its_place(talk: Conversation, line: str) -> list[Message]:
    """Words from the part's own question are met by putting that another way."""
    told = from_the_story(talk.story(), line)
    is_of_the_ask = told and told == from_the_story(talk.turn.part.prompt.ask, line)
    return (what_is_asked(talk.turn) if is_of_the_ask else []) or told


def _unknown(talk: Conversation, line: str) -> list[Message] | None:
    """Whatever is free to say about the terms or the things that it mentions."""
    if told := talk.definitions().found("define", line, is_sure=False):
        return told
    told = (
        from_the_story(talk.question.story, line)
        if listener().things_in(line, talk.story())
        else []
    )
    return [*told, *what_it_turns_on(talk.turn)] if told else None


def _about_the_step(turn: Turn) -> list[Message] | None:
    if not (steps := turn.open_steps) or not steps.wants_a_number:
        return None
    plainly = talk_data("replies")["plainly"].get(steps.step.rule.skill if steps.step.rule else "")
    shown = Say("`hint` shows this step, and `repeat` the story.", "aside")
    return [*([Say(plainly)] if plainly else []), shown, *steps.prompt()]


def _example(talk: Conversation) -> Turn | None:
    if not talk.example:
        return None
    turn = Turn(*talk.example, NO_OWN)
    turn.ending = "shown"
    return turn


def _picture(turn: Turn) -> list[Message] | None:
    if (picture := next(helpful_pictures(turn.question, turn.part), None)) is None:
        return None
    turn.hints += not turn.ending
    turn.saw_working = True
    names = picture_names(turn.writer(), subject_for(turn.question, turn.part))
    return [picture, Say(f"Pictures here: {', '.join(f'`{name}`' for name in names)}.", "aside")]


def _simpler(talk: Conversation) -> list[Message]:
    """The last step in everyday words; then counts of people; then the next small step."""
    turn, plainly = talk.turn, talk_data("replies")["plainly"]
    rules = [step.rule for step in open_working(turn)]
    just_told = (rule for rule in (*rules, *Rule) if rule.why == turn.reason)
    rule = next(just_told, rules[-1] if rules else None)
    if rule and rule.skill in plainly and not talk.times_said(f"{talk.question.id} {rule.skill}"):
        opening = [] if turn.reason else cases_that_count(turn)
        return [*opening, Say(plainly[rule.skill])]
    if not turn.saw_working and (picture := _picture(turn)):
        opening = [Say("Let's put the formulas aside, and look at it as a picture.")]
        return [
            *opening,
            picture[0],
            Say("`steps` takes it one small question at a time.", "aside"),
        ]
    if talk.choices() and (aloud := read_aloud(talk.choices(), range(len(talk.choices())))):
        return aloud
    return talk.why() if talk.done else talk.hint()
