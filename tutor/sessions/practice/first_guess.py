"""A guess before the working, where intuition is known to fail. It is never marked."""

from tutor.bank.question import NumberPart
from tutor.messages import Ask, Message, Say
from tutor.notation.display import percent, shown
from tutor.notation.typed import read_number
from tutor.teaching.marking import bands

NEAR = 1.25  # a guess within this factor of the result was a good one


def ask_for_guess() -> list[Message]:
    return [
        Ask("First, with no working: what is your gut feeling?"),
        Say("A guess is not marked and costs nothing. Press Enter to go without.", "aside"),
    ]


def beside_the_result(typed: str, part: NumberPart) -> Say:
    key = part.key
    guess = read_number(typed, key.form).value
    written = percent if key.form == "probability" else shown
    both = f"Your first guess was {written(guess)}, and the result is {written(key.value)}."
    low, high = sorted((abs(guess), abs(key.value)))
    if bands.is_correct(guess, key) or (guess * key.value > 0 and high / low <= NEAR):
        return Say(f"{both} Your instinct was good.")
    side = "high" if guess > key.value else "low"
    return Say(f"{both} Your instinct ran {side}. This one fools most people: hence the working.")
