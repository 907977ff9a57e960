"""What to do about a line that is neither an answer nor a command as documented."""

import re
from collections.abc import Sequence
from typing import Any

from tutor.dialogue.chat import COSTLY, Chat
from tutor.dialogue.commands import Command, Request, misspelt, recognise
from tutor.dialogue.topics import topic_wanted
from tutor.dialogue.understanding.intents import SURE, Guess, listener
from tutor.dialogue.understanding.offered_answer import offered_answer
from tutor.english import joined, listed
from tutor.messages import Message, Say
from tutor.notation.hesitation import without_hesitation
from tutor.notation.loose_sums import loose_values
from tutor.talk_data import talk_data

_HELPLESS = ("drill", "paper", "mock")
_FALLS_BACK_ON = {"mock": "paper", "own": "explore"}
_SURE_OF_HELP = 0.52  # help costs "unaided", so it takes more to give it
# Whose phrasings draw in stray lines.
_SURE_OF = {"hint": 0.56, "lesson": 0.6, "people": 0.56, "picture": 0.54, "explore": 0.54}
_LEAVING = (*COSTLY, "explore")
_WORTH_LEAVING = 0.41  # below which none of those is even offered
_MARGIN = 0.02  # by which help must beat anything else
_SURE_OF_NUMBERS = 0.55
_SURE_OF_A_PASSAGE = 0.52
_SURE_AMONG_CHOICES = 0.5
_SURE_AMONG_NAMES = 0.65
_NEARLY_WORD_FOR_WORD = 0.7
_WORTH_A_TRY = 0.37
_FAIRER = 0.44  # than what the story says of the things that the line mentions
_NUMBER = re.compile(r"(?<![\w.])[.,]?\d(?:[\d.,/:]*\d)?(?: ?%| ?per ?cent)?(?!\w)")
_SIGN = r"[^\w\s,.!?'’:;]"
_NEIGHBOURING_KEYS = str.maketrans("oO;\\", "00:/")
_ASKING_TO = r"(?i)(?:so )?(?:do|can|would|shall) (?:i|we)\b"
_AGREEABLE = ("yes", "okay", "ready", "thanks", "answering")
_LOOSE = ("needed", "story", "explore", "length", "stakes", "reasoning")  # for a what-if
_A_SENTENCE = 4  # words
_UNSURE = "I'm not sure what you mean."


def _replies() -> dict[str, Any]:
    return talk_data("replies")


def agreement(line: str, pending: str, is_an_answer: bool) -> bool | None:
    """Yes, no or neither. Any wording of yes counts, unless it goes on to something else."""
    hears = listener()
    intent, score = next(iter(hears.guesses(line)), Guess("", 0))
    if intent in ("no", "decline") and score >= SURE:
        return False
    doubts = ("denying", "negating", "questioning", "correcting")
    has_more = set(_NUMBER.findall(line)) - {pending.replace(" ", "")}
    if "?" in line or has_more or (score < 1 and any(hears.has(kind, line) for kind in doubts)):
        return None
    is_in_keeping = score >= SURE and intent in (pending.split()[0], *_AGREEABLE)
    is_yes = hears.has("agreeing", line) and (
        is_in_keeping or (is_an_answer and score < _NEARLY_WORD_FOR_WORD)
    )
    return is_yes or (intent == "yes" and score >= _SURE_AMONG_NAMES) or None


def load_talk() -> None:
    listener().guesses(without_hesitation("um, one sec"))
    _replies()


def respond(chat: Chat, line: str) -> list[Message]:
    focus = chat.focus()
    guesses = listener().guesses(line, focus.story())
    if reply := _to_a_topic(chat, line, guesses) or focus.reply_to("figures", line):
        return reply
    if offer := offered_answer(focus, line, guesses):
        if offer.is_sure:
            return chat.take_as_answer(offer.value)
        return focus.reply_to("claim", line) or _ask_if_answer(focus, offer.value)
    guesses = [guess for guess in guesses if guess.intent != "answering"]
    best = guesses[0] if guesses else Guess("", 0)
    if reply := _by_its_contents(focus, line, best):
        return reply
    gives_way = best.intent in _LOOSE and best.score < _NEARLY_WORD_FOR_WORD
    if (best.score < SURE or gives_way) and (reply := focus.reply_to("beyond", line)):
        return reply
    is_talk = best.score >= _SURE_AMONG_NAMES and ("?" in line or listener().has("talking", line))
    is_noise = best.score < SURE and len(line.split()) <= (1 if guesses else 2)
    if (focus.wants_name() and not is_talk) or (focus.takes_every_line() and is_noise):
        return chat.answer(line)
    is_bungled = _is_bungled_answer(line, best)
    is_sure = best.score >= SURE and not _is_stray_passage(best, line)
    if not is_bungled and is_sure and not _is_doubtful_help(guesses, line):
        return _act(chat, best.intent, line)
    words = len(re.findall(r"[^\W\d]{2,}", line))
    if words > 1 and (reply := _second_thought(focus, line) or focus.reply_to("numbers", line)):
        return reply
    is_a_row = not words and len(_NUMBER.findall(line)) > 1
    if is_a_row and (reply := focus.reply_to("truth", line)):
        return reply
    mended = line.strip().translate(_NEIGHBOURING_KEYS)
    if not words and focus.mode == "practice" and re.search(r"\d", line) and focus.can_read(mended):
        return _ask_if_answer(focus, mended)
    is_a_sentence = words > 1 and focus.mode == "practice"
    return chat.answer(line) if is_bungled and not is_a_sentence else _unsure(chat, line, guesses)


def _to_a_topic(chat: Chat, line: str, guesses: Sequence[Guess]) -> list[Message] | None:
    """The offer to switch, for a line that names a topic and speaks of going there."""
    topics = chat.topics()
    is_asked = any(g.intent == "topics" and g.score >= SURE for g in guesses[:1])
    if listener().has("denying", line) or not (id := topic_wanted(line, topics, is_asked)):
        return None
    chat.focus().pending = f"topic {id}"
    place = f"{topics[id]} is topic {list(topics).index(id) + 1} of {len(topics)}."
    return [Say(f"{place} Type `yes` to go there now, or just carry on.")]


def _by_its_contents(focus: Chat, line: str, best: Guess) -> list[Message] | None:
    """Its numbers, choices or notation, where those say more than its words do."""
    entry = _replies().get(best.intent, {})
    is_on_the_problem = entry.get("teaches") or entry.get("counts") or entry.get("on-the-problem")
    is_working = any(x.is_worked_out for x in loose_values(line))
    if best.score >= _SURE_AMONG_CHOICES and not is_on_the_problem and not is_working:
        return None
    may_be_of_choices = best.score < _NEARLY_WORD_FOR_WORD or entry.get("on-the-problem")
    if may_be_of_choices and (reply := focus.reply_to("choices", line)):
        return reply
    if best.score >= SURE and not is_on_the_problem and not is_working:
        return None
    is_question = listener().has("questioning", line) or listener().has("consulting", line)
    has_own_reply = entry.get("whatever-the-numbers") or re.match(_ASKING_TO, line)
    has_own_reply = has_own_reply and best.score >= _SURE_OF_NUMBERS
    if has_own_reply and not is_question and (reply := focus.reply_to("truth", line)):
        return reply
    is_claim = not (is_question or has_own_reply) or (is_working and best.intent != "calc")
    if (
        is_claim
        and re.search(r"[^\W\d]{2}|=|%|, .*, ", line)
        and (reply := focus.reply_to("claim", line))
    ):
        return reply
    asks_how = best.intent in ("asked", "find", "formula", "a-and-b") and best.score >= SURE
    return (
        None
        if asks_how or best.score >= _NEARLY_WORD_FOR_WORD
        else focus.reply_to("notation", line)
    )


def _second_thought(focus: Chat, line: str) -> list[Message] | None:
    """In `0.9 or wait 0.09`, the last number may be the answer."""
    numbers, words = _NUMBER.findall(line), _NUMBER.sub(" ", line)
    is_plain = not listener().has("unsettling", words) and not re.search(_SIGN, words)
    if numbers[1:] and is_plain and listener().has("correcting", words) and not focus.choices():
        return _ask_if_answer(focus, numbers[-1]) if focus.can_read(numbers[-1]) else None
    return None


def _ask_if_answer(focus: Chat, number: str) -> list[Message]:
    return focus.after_talk(focus.ask_if_answer(number))


def _is_bungled_answer(line: str, best: Guess) -> bool:
    """The reader of answers has the better reply to `0.3 or 0.4` and to `P(A | B)`."""
    numbers, words = re.findall(r"\d(?:\.*+\d)*|\w\(", line), re.findall(r"[^\W\d]{2,}", line)
    if not words:
        return bool(numbers) or (best.score < 1 and any(map(str.isalpha, line)))
    is_mostly_words = len(words) >= 3 * len(numbers)
    return bool(numbers) and not is_mostly_words and best.score < _SURE_OF_NUMBERS


def _is_stray_passage(best: Guess, line: str) -> bool:
    """A general passage knows nothing of the line's numbers, so it takes a better match."""
    entry = _replies().get(best.intent, {})
    is_passage = entry.get("teaches") and isinstance(entry.get("any"), str)
    is_passage = is_passage and best.intent != "needed"  # which the part itself answers
    return bool(is_passage and best.score < _SURE_OF_A_PASSAGE and loose_values(line))


def _is_doubtful_help(guesses: Sequence[Guess], line: str) -> bool:
    best, *others = guesses
    is_thinking_aloud = re.match(r"(?i)\W*(?:\w+\W+)?so\b", line) and re.search(r"\d", line)
    if is_thinking_aloud and _is_help(best.intent) and best.score < _NEARLY_WORD_FOR_WORD:
        return True
    rivals = (guess.score + _MARGIN for guess in others if not _is_help(guess.intent))
    if best.score < _SURE_OF.get(best.intent, 0):
        return True
    return _is_help(best.intent) and best.score < min(max([_SURE_OF_HELP, *rivals]), 1)


def _is_help(intent: str) -> bool:
    return bool(_replies().get(intent, {}).get("counts"))


def _act(chat: Chat, intent: str, line: str) -> list[Message]:
    focus, entry = chat.focus(), _replies().get(intent, {})
    if (reply := focus.reply_to(intent, line)) is not None:
        return reply
    if command := _command(chat.commands(), intent):
        if command.name in focus.costly() and not command.refused:
            return focus.after_talk(_confirm(focus, command))
        return Request(command).carry_out()
    if entry.get("teaches") and focus.mode in _HELPLESS:
        return _act(chat, "hint", line)
    said = _for_mode(entry, focus.mode) or _for_mode(_replies()["absent"], focus.mode)
    if isinstance(said, dict):
        return _act(chat, said["as"], line)
    return _stock(focus, intent, said)


def _stock(focus: Chat, intent: str, said: str | list[str]) -> list[Message]:
    """Of several wordings, each in turn."""
    text = said[focus.times_said(intent) % len(said)] if isinstance(said, list) else said
    onward = focus.onward() if "{onward}" in text else ""
    return focus.after_talk([Say(text.format(name=intent, onward=onward).strip())])


def _for_mode(entry: dict[str, Any], mode: str) -> Any:
    return entry.get(mode) or entry.get(_FALLS_BACK_ON.get(mode, "")) or entry.get("any")


def _command(commands: Sequence[Command], name: str) -> Command | None:
    """A mode may have a costly command under another name, as a drill's `solution` is `skip`."""
    request = recognise(name, commands)
    return request.command if request and name in (request.command.name, *COSTLY) else None


def _confirm(focus: Chat, command: Command) -> list[Message]:
    focus.pending = command.name
    what = f" ({command.help})" if command.help else ""
    asking = f"Did you mean `{command.name}`? Type `yes` for that{what}, or just carry on."
    comfort = _replies().get(command.name, {}).get("offered") if focus.mode == "practice" else ""
    return [Say(joined(asking, comfort or ""))]


def _unsure(chat: Chat, line: str, guesses: Sequence[Guess]) -> list[Message]:
    """A fair guess is answered if that can do no harm, and otherwise only offered."""
    focus, commands = chat.focus(), [c for c in chat.commands() if not c.refused]
    fit = (g for g in guesses if g.intent not in _LEAVING or g.score >= _WORTH_LEAVING)
    offers = {guess: offer for guess in fit if (offer := _offer(guess.intent, commands, focus))}
    if reply := _best_guess(chat, line, guesses[0] if guesses else Guess("", 0)):
        others = [f"`{offer}`" for guess, offer in offers.items() if guess != guesses[0]][:1]
        instead = [Say(f"Or did you mean {others[0]}?", "aside")] if others else []
        return [Say("I'm not sure I follow, so here is my best guess.", "aside"), *reply, *instead]
    is_a_sentence = len(line.split()) >= _A_SENTENCE
    if is_a_sentence and (told := focus.reply_to("terms", line)):
        return [Say("I'm not sure what you are asking, but this may help.", "aside"), *told]
    bearings = (is_a_sentence and focus.reply_to("bearings", line)) or []
    if not offers:
        usual = [f"`{name}`" for name in ("hint", "repeat", "help") if _command(commands, name)]
        advice = misspelt(line, commands) or f"You could try {listed(usual or ['`quit`'], 'or')}."
        if bearings:
            return focus.after_talk([Say(_UNSURE, "aside"), *bearings, Say(advice, "aside")])
        return focus.after_talk([Say(joined(_UNSURE, advice, focus.onward()))])
    first, *rest = offers.values()
    if _command(commands, first) and (not rest or first not in COSTLY):
        focus.pending = first
    guessed = listed([f"`{offer}`" for offer in offers.values()], "or")
    advice = f"`yes` takes `{first}`." if focus.pending else "Type that, or put it another way."
    return focus.after_talk([Say(f"{_UNSURE} Did you mean {guessed}? {advice}"), *bearings])


def _best_guess(chat: Chat, line: str, best: Guess) -> list[Message] | None:
    """A guess never counts as a hint, so it gets the general answer in place of this part's."""
    focus = chat.focus()
    is_fair = best.score >= _WORTH_A_TRY and not _is_stray_passage(best, line)
    is_about_the_story = listener().things_in(line, focus.story()) and best.score < _FAIRER
    if is_fair and not is_about_the_story and _is_harmless(best.intent, chat):
        return _act(chat, best.intent, line)
    general = _for_mode(_replies().get(best.intent, {}), focus.mode)
    is_general = is_fair and isinstance(general, str) and "ask" in _replies()[best.intent]
    if is_general and not is_about_the_story and focus.mode == "practice":
        return _stock(focus, best.intent, general)
    is_a_request = best.score >= SURE and not is_about_the_story
    return None if is_a_request else focus.reply_to("unknown", line)


def _is_harmless(intent: str, chat: Chat) -> bool:
    """It only ever gets words in reply, and none that are help."""
    entry = _replies().get(intent, {})
    said = _for_mode(entry, chat.focus().mode)
    if entry.get("counts") or _command(chat.commands(), intent):
        return False
    return not isinstance(said, dict) or said["as"] == "repeat"


def _offer(intent: str, commands: Sequence[Command], focus: Chat) -> str:
    """Something to type that is sure to be understood."""
    entry = _replies().get(intent, {})
    if _command(commands, intent):
        return intent
    is_withheld = entry.get("teaches") and focus.mode in _HELPLESS
    return entry["ask"] if "ask" in entry and not is_withheld else ""
