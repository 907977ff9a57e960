"""Asking a student for the hypotheses, priors and likelihoods of a problem of their own."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tutor.dialogue.chat import Saved
from tutor.messages import Ask
from tutor.notation.display import exact
from tutor.notation.typed import Unreadable, folded, read_number

MOST_OWN_HYPOTHESES = 12


class Interview(NamedTuple):
    """What has been told so far. The first thing missing is what is asked next."""

    names: tuple[str, ...] = ()
    priors: tuple[Fraction, ...] = ()
    outcome: str = ""
    chances: tuple[Fraction, ...] = ()
    trouble: str = ""  # with the last line; it is said in place of the question

    @property
    def finished(self) -> bool:
        return bool(self.names) and len(self.chances) == len(self.names)

    @property
    def asking(self) -> Ask:
        wants_name = len(self.priors) == len(self.names) and not self.outcome
        return Ask(self.trouble or self._question(), "text" if wants_name else "number")

    def after(self, line: str) -> "Interview":
        told = self._replace(trouble="")
        try:
            if not self.names:
                return told._with_names(line)
            if len(self.priors) < len(self.names):
                return told._with_prior(line)
            return told._with_chance(line) if self.outcome else told._with_outcome(line)
        except Unreadable as error:
            return self._replace(trouble=str(error))

    def saved(self) -> Saved:
        priors, chances = (list(map(_in_hex, xs)) for xs in (self.priors, self.chances))
        return self._asdict() | {"names": list(self.names), "priors": priors, "chances": chances}

    @classmethod
    def restored(cls, saved: Saved) -> "Interview":
        priors, chances = (tuple(map(_from_hex, saved[name])) for name in ("priors", "chances"))
        return cls(tuple(saved["names"]), priors, saved["outcome"], chances, saved["trouble"])

    def _question(self) -> str:
        if not self.names:
            return "What are the hypotheses? Put commas between them, as in `sick, healthy`."
        if len(self.priors) < len(self.names):
            asides = {
                "equal": " (`equal` if all are alike.)",
                "rest": " (`rest` for what is left.)",
            }
            aside = asides.get(self._shortcut(), "")
            return f'What is the prior probability of "{self.names[len(self.priors)]}"?{aside}'
        if not self.outcome:
            return "What did you observe? Give it a short name, such as `positive`."
        return f'If "{self.names[len(self.chances)]}" is true, how likely is "{self.outcome}"?'

    def _shortcut(self) -> str:
        """The word that may stand for the next prior."""
        if not self.priors:
            return "equal"
        return "rest" if len(self.priors) + 1 == len(self.names) else ""

    def _warning(self, warning: str) -> "Interview":
        return self._replace(trouble=f"{warning} {self._question()}")

    def _with_names(self, line: str) -> "Interview":
        pieces = line.split(",") if "," in line else re.split(r" or | and | vs ", line)
        names = [name for piece in pieces if (name := re.sub("^(?:and|or) ", "", piece.strip()))]
        if not 2 <= len(names) <= MOST_OWN_HYPOTHESES:
            raise Unreadable(
                f"I need from 2 to {MOST_OWN_HYPOTHESES} hypotheses, with commas between them."
            )
        if fault := _fault(names, []):
            raise Unreadable(fault)
        return self._replace(names=tuple(names))

    def _with_prior(self, line: str) -> "Interview":
        size, word = len(self.names), folded(line)
        if word == self._shortcut() == "equal":
            return self._replace(priors=(Fraction(1, size),) * size)
        if word == self._shortcut() == "rest":
            prior = max(1 - sum(self.priors, Fraction(0)), Fraction(0))
        else:
            prior = read_number(line, "probability").value
        priors = (*self.priors, prior)
        if len(priors) == size and (total := sum(priors, Fraction(0))) != 1:
            warning = f"Those add up to {exact(total)}, not 1. Fractions such as 1/3 are fine."
            return self._replace(priors=())._warning(warning)
        return self._replace(priors=priors)

    def _with_outcome(self, line: str) -> "Interview":
        if fault := _fault([line], self.names):
            raise Unreadable(f"{fault} What did you observe?")
        return self._replace(outcome=line)

    def _with_chance(self, line: str) -> "Interview":
        told = self._replace(chances=(*self.chances, read_number(line, "probability").value))
        if told.finished and not any(p * x for p, x in zip(told.priors, told.chances, strict=True)):
            warning = (
                f'Then "{self.outcome}" could never happen. Let\'s take the likelihoods again.'
            )
            return self._replace(chances=())._warning(warning)
        return told


def _fault(new: Sequence[str], taken: Sequence[str]) -> str:
    if not all(re.fullmatch(r"[\w'’+\-. ]{1,40}", name) and " given " not in name for name in new):
        return "Use a short name of letters, digits and spaces."
    if len({*new, *taken}) < len(new) + len(taken):
        return "Each name must be different."
    return ""


def _in_hex(x: Fraction) -> list[str]:
    """Python refuses to write very long whole numbers in decimal."""
    return [hex(x.numerator), hex(x.denominator)]


def _from_hex(pair: Sequence[str]) -> Fraction:
    return Fraction(int(pair[0], 16), int(pair[1], 16))
