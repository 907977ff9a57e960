"""A named distribution from what a student typed: `Beta(11, 9)`, `θ ~ N(81.9, sd = 3.33)`."""

import re
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tutor.notation.display import decimal
from tutor.notation.hesitation import without_hesitation, without_reason
from tutor.notation.numerals import AmbiguousNumber, plain_signs
from tutor.notation.typed import MAX_TYPED, Reading, Unreadable, read_number
from tutor.patterns import lazy_pattern

PARAMETERS = {"Beta": ("a", "b"), "Gamma": ("shape", "rate"), "Normal": ("mean", "var")}
# Other ways to give a second parameter: each one to this power is that parameter.
POWERS = {"Gamma": {"scale": -1}, "Normal": {"sd": 2, "precision": -1}}
_FAMILIES = {
    "Beta": "beta be b β",
    "Gamma": "gamma gam ga g γ",
    "Normal": "normal norm n gaussian gauss",
    "Uniform": "uniform unif u",
    "Exponential": "exponential expo exp",
    "Binomial": "binomial binom bin",
    "Bernoulli": "bernoulli bern",
    "Poisson": "poisson pois po",
    "Geometric": "geometric geom",
}
_SPELT = {word: family for family, words in _FAMILIES.items() for word in words.split()}
# For each family, the names that students give each parameter.
_NAMES = {
    "Beta": {"a": "a alpha α shape1", "b": "b beta β shape2"},
    "Gamma": {"shape": "shape a alpha α k s", "rate": "rate lambda λ r", "scale": "scale theta θ"}
    | {"": "b beta β"},  # books differ on these, so they mean what the prompt says
    "Normal": {
        "mean": "mean mu μ m",
        "var": "var variance v sigma^2 σ^2 sigma2 σ2 s^2 sd^2 tau^2 τ^2",
        "sd": "sd sigma σ s std stdev stddev standarddeviation",
        "precision": "precision prec",
    },
    "Exponential": {"rate": "rate lambda λ", "scale": "mean scale"},
    "Uniform": {"a": "a min", "b": "b max"},
}
_FAMILY = "|".join(sorted(_SPELT, key=len, reverse=True))
_CALL = lazy_pattern(rf"(?<!\w)({_FAMILY})(?: distribution| dist| density)? ?\((.*)\)")
_IN_WORDS = lazy_pattern(
    rf"({_FAMILY})(?:ly distributed| distribution)?[,:]?(?: with)?(?: parameters)? (?![=:])(.*)"
)
_OPENING = lazy_pattern(
    r"(?:(?:so|the|my|it|it's|its|is|an?|posterior|prior|predictive|distribution|answer|follows"
    r"|i|get|got|think)\b:? *|(?:[pf] ?\([^()]*\)|[^\W\d][\w |]*?) ?(?:~|=(?= ?[^\W\d]+ ?\()"
    r"| is (?=[^\W\d])) *|~ *)*"
)
_BETWEEN_SIDES = lazy_pattern(r"(?<=\)) ?[=≈] ?(?=[^\W\d]+ ?\()")
_NAMED = lazy_pattern(r"([^\W\d][\w .]*?(?:\^2)?) ?(?:[=:≈]| is | of | (?=[-\d.])) ?(.+)")


class TypedParameter(NamedTuple):
    name: str  # empty if it was given none
    reading: Reading
    root: Reading | None = None  # 3.33, if it was typed as 3.33^2


class TypedLaw(NamedTuple):
    family: str  # empty if only its numbers were typed
    parameters: tuple[TypedParameter, ...]  # in the family's own order

    def text(self, unnamed: str) -> str:
        """As it was read. `unnamed` is as in `second_name`."""
        values = [decimal(each.reading.value) for each in self.parameters]
        if name := self.second_name(self.family, unnamed) if values[1:] else "":
            values[1] = values[1] if name == "b" else f"{name}={values[1]}"
        return f"{self.family}({', '.join(values)})"

    def second_name(self, family: str, unnamed: str) -> str:
        """`unnamed` is what the prompt says a second parameter means, if not the usual one."""
        second = self.parameters[1]
        if second.name or family not in PARAMETERS:
            return second.name
        if family == "Normal" and second.root:
            return "var"
        return unnamed if unnamed in POWERS.get(family, ()) else PARAMETERS[family][1]


def laws_wanted(unnamed: str) -> str:
    gamma, normal = (
        "scale" if unnamed == "scale" else "rate",
        "sd" if unnamed == "sd" else "variance",
    )
    return f"a distribution: Beta(a, b), Gamma(shape, {gamma}) or Normal(mean, {normal})"


def read_law(typed: str, unnamed: str = "") -> TypedLaw:
    mend = f"Type {laws_wanted(unnamed)}."
    if len(typed) > MAX_TYPED:
        raise Unreadable(f"That is over {MAX_TYPED} characters. {mend}")
    try:
        text = plain_signs(without_hesitation(without_reason(typed.strip())).rstrip(".?! "))
    except AmbiguousNumber as error:
        raise Unreadable(f"I can't read that: {error}.") from None
    text = re.sub(r"\\(?:mathcal|mathrm|text|operatorname)\((\w+)\)", r"\1", text)
    text = text.replace("\\sim", "~").replace("\\", "").replace("^(2)", "^2")
    sides = map(str.strip, _BETWEEN_SIDES.split(text))
    laws = [_law(side, mend) for side in sides if not re.fullmatch(r"[pf] ?\([^()]*\)", side)]
    if not laws or not all(_agree(law, laws[-1]) for law in laws):
        raise Unreadable(f"I can't tell which one distribution that is. {mend}")
    return laws[-1]


def _agree(law: TypedLaw, last: TypedLaw) -> bool:
    """As `Beta(5 + 6, 5 + 4) = Beta(11, 9)` does."""
    pairs = zip(law.parameters, last.parameters, strict=False)
    return law.family == last.family and all(
        a.name == b.name and abs(a.reading.value - b.reading.value) <= abs(b.reading.value) / 200
        for a, b in pairs
    )


def _law(text: str, mend: str) -> TypedLaw:
    opening = _OPENING.match(text)
    bare = text[opening.end() if opening else 0 :].removesuffix(" distribution")
    if found := _CALL.fullmatch(bare) or _IN_WORDS.fullmatch(bare):
        with suppress(Unreadable):  # `b 9, a 11` has no family
            if len(found[1]) == 1 and not _CALL.fullmatch(bare):
                return _with_parameters("", text, mend)
        return _with_parameters(_SPELT[found[1]], found[2], mend)
    inside = re.fullmatch(r"\(([^()]*)\)", bare)
    with suppress(Unreadable):  # the `a` of `a = 11` is no article
        return _with_parameters("", text, mend)
    return _with_parameters("", inside[1] if inside else bare, mend)


def _with_parameters(family: str, text: str, mend: str) -> TypedLaw:
    pieces = _between_commas(text)
    if text.count("(") != text.count(")") or re.search(
        rf"(?<!\w)(?:{_FAMILY}) ?\(.*,|\bor\b", text
    ):
        raise Unreadable(f"I can't tell which one distribution that is. {mend}")
    if not re.search(r"\d", text):
        raise Unreadable(f"I don't see a distribution's numbers there. {mend}")
    if len(pieces) > 2 or (len(pieces) < 2 and family in ("", *PARAMETERS, "Uniform")):
        comma = "with a comma between them and a point for decimals"
        raise Unreadable(f"I need two numbers, {comma}. {mend}")
    said = [_NAMED.fullmatch(piece) for piece in pieces]
    names = [re.sub(r"[ .]", "", found[1]) if found else "" for found in said]
    family = family or _family_by(names)
    parameters = [
        _parameter(_name(family, name, mend), found[2] if found else piece)
        for name, found, piece in zip(names, said, pieces, strict=True)
    ]
    if family == "Exponential":
        return _exponential(parameters, mend)
    first = PARAMETERS.get(family, ("a",))[0]
    if parameters[1:] and parameters[1].name == first and names[0]:
        parameters.reverse()
    if parameters[0].name not in ("", first) or (parameters[1:] and parameters[1].name == first):
        raise Unreadable(f"I can't tell which number is which. {mend}")
    if family == "Uniform" and [each.reading.value for each in parameters] == [0, 1]:
        return TypedLaw("Beta", (_ONE, _ONE))
    return TypedLaw(family, tuple(parameters))


_ONE = TypedParameter("", Reading(Fraction(1)))


def _exponential(parameters: list[TypedParameter], mend: str) -> TypedLaw:
    if len(parameters) > 1 or not (parameters[0].name or parameters[0].reading.value == 1):
        raise Unreadable("Books differ on that. Type Exponential(rate=…) or Exponential(mean=…).")
    return TypedLaw("Gamma", (_ONE, *parameters))


def _between_commas(text: str) -> list[str]:
    """Outside brackets. A comma with a space or a `;` beside it leaves `81,9` as a decimal."""
    for between in (r" ?; ?", r",? and |, ", ",", r"(?<=\d) (?=\d|[^\W\d]+ ?=|[^\W\d]+ [\d.]+$)"):
        cuts = [m for m in re.finditer(between, text) if _is_outside(text[: m.start()])]
        if cuts:
            starts, stops = [0, *(m.end() for m in cuts)], [*(m.start() for m in cuts), len(text)]
            return [text[a:b].strip() for a, b in zip(starts, stops, strict=True)]
    return [text]


def _is_outside(before: str) -> bool:
    return before.count("(") == before.count(")")


def _family_by(names: list[str]) -> str:
    """`mean 81.9, sd 3.33` can only be normal. `a` and `b` could be a beta's or a gamma's."""
    fitting = [
        family
        for family in PARAMETERS
        if all(name in " ".join(_NAMES[family].values()).split() for name in filter(None, names))
    ]
    return fitting[0] if len(fitting) == 1 else ""


def _name(family: str, typed: str, mend: str) -> str:
    if not typed or (family and family not in _NAMES):
        return ""
    for name, spellings in _NAMES[family or "Beta"].items():
        if typed in spellings.split():
            return name if family or name == "a" else ""
    raise Unreadable(f"I can't tell which parameter '{typed}' is. {mend}")


def _parameter(name: str, text: str) -> TypedParameter:
    reading, squared = (
        read_number(text, "number"),
        re.fullmatch(r"\(?([\d.]+)\)? ?(?:\^|\*\*) ?2", text),
    )
    return TypedParameter(name, reading, read_number(squared[1], "number") if squared else None)
