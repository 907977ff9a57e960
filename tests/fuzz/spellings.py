"""The ways to write one answer that docs/marking.md accepts."""

import re
from decimal import Decimal
from fractions import Fraction

from tutor.teaching.explaining.solutions import answer_text

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_WIDE = {code: code + 0xFEE0 for code in map(ord, "0123456789.")}


def digits_of(x, digits=6):
    return f"{Decimal(f'{float(x):.{digits}g}'):f}"


def _in_powers(text, shape):
    mantissa, power = f"{Decimal(text):e}".split("e")
    return shape.format(m=mantissa, p=int(power), raised=str(int(power)).translate(_RAISED))


def _as_a_ratio(text, shape):
    return shape.format(*Fraction(text).as_integer_ratio())


def _percent(text):
    return f"{(Decimal(text) * 100).normalize():f}"


# With no space in them, so that they may also be cells.
TIGHT = {
    "plain": lambda t: t,
    "no zero": lambda t: re.sub(r"^(-?)0\.", r"\1.", t),
    "final zero": lambda t: t + ("0" if "." in t else ".0"),
    "e": lambda t: _in_powers(t, "{m}e{p}"),
    "E": lambda t: _in_powers(t, "{m}E{p:+03}"),
    "raised": lambda t: _in_powers(t, "{m}×10{raised}"),
    "fraction": lambda t: _as_a_ratio(t, "{}/{}"),
    "wide": lambda t: t.translate(_WIDE),
    "pasted": lambda t: "\u200b" + t.replace("-", "−") + "\ufeff",
}
NUMBERS = TIGHT | {
    "times ten": lambda t: _in_powers(t, "{m} x 10^{p}"),
    "latex power": lambda t: _in_powers(t, r"${m} \times 10^{{{p}}}$"),
    "spaced": lambda t: _as_a_ratio(t, "{} / {}"),
    "over": lambda t: _as_a_ratio(t, "{} over {}"),
    "obelus": lambda t: _as_a_ratio(t, "{} ÷ {}"),
    "latex": lambda t: _as_a_ratio(t, r"\frac{{{}}}{{{}}}"),
    "bracketed": lambda t: f"({t})",
    "bold": lambda t: f"**{t}**",
}
FOR_A_FORM = {
    "probability": {
        "percent": lambda t: f"{_percent(t)}%",
        "per cent": lambda t: f"{_percent(t)} per cent",
        "comma": lambda t: t.replace(".", ","),
        "in": lambda t: _as_a_ratio(t, "{} in {}"),
        "out of": lambda t: _as_a_ratio(t, "{:,} out of {:,}"),
    },
    "odds": {
        "colon": lambda t: _as_a_ratio(t, "{}:{}"),
        "to": lambda t: _as_a_ratio(t, "{} to {}"),
        "to one": lambda t: f"{t} : 1",
        "against": lambda t: _as_a_ratio(t, "{1} to {0} against"),
    },
}
ROUND_ANY = ["{}", "  {}\t", "{}?", "{}.", "um {}", "i think {}", "{} im not sure", "is it {}"]
ROUND_A_NUMBER = [*ROUND_ANY, "about {}", "= {}", "≈ {}", "answer: {}", "The answer is {}."]
INTERVALS = ["{} to {}", "{} {}", "{}, {}", "[{}, {}]", "({}, {})", "from {} to {}", "{}; {}"]
INTERVALS += ["between {} and {}", "{} < x < {}", "{} - {}", "{} – {}"]
BETWEEN_CELLS = [" ", ", ", "\t", "  ", " and "]
LETTERS = ["({})", "{})", "option ({})", "({}).", "[{}]"]
LAWS = {
    "Beta": [
        *("Beta({a}, {b})", "beta({a},{b})", "θ ~ Be(a={a}, b={b})", "Beta(b = {b}, a = {a})"),
        *("{a}, {b}", "Beta(α={a}, β={b})", "beta with a = {a} and b = {b}", "Beta({a}; {b})"),
        *(
            r"\mathrm{{Beta}}({a}, {b})",
            "Beta({a} + 0, 1 * {b})",
            "posterior is Beta({a}, {b})",
        ),
    ],
    "Gamma": [
        *("Gamma({a}, rate={b})", "Γ(shape={a}, λ={b})", "gamma({a}, scale=1/({b}))"),
        *("Gamma(rate = {b}, shape = {a})", "gamma with shape {a} and rate {b}"),
    ],
    "Normal": [
        *("N({a}, var={b})", "Normal(mean={a}, variance={b})", "N(μ={a}, σ²={b})"),
        *("N({a}, sd=sqrt({b}))", "normal with mean {a} and variance {b}", "mean {a}, var {b}"),
        *("N({a}, precision=1/({b}))", "N(var={b}, mean={a})", "N({a}, σ=√({b}))"),
    ],
}
FORMULAS = {
    "plain": lambda t: t,
    "ascii": lambda t: t.replace("−", "-").replace("×", "*").replace("θ", "theta"),
    "stars": lambda t: t.replace("^", "**"),
    "raised": lambda t: re.sub(r"\^(\d+)(?![.\d])", lambda m: m[1].translate(_RAISED), t),
    "tight": lambda t: re.sub(r" ([−+×/]) ", r"\1", t),
    "named": lambda t: f"f(θ) = {t}",
    "titled": lambda t: f"the density is {t}",
    "latex": lambda t: "$" + t.replace("θ", r"\theta ").replace("×", r"\cdot") + "$",
}


def spelt_answer(random, part, factor=1):
    """Of the key times a factor: the plainest spelling, and another."""
    prompt = part.prompt
    values = [digits_of(key.value * factor) for key in part.keys]
    round_it = random.choice(ROUND_A_NUMBER if prompt.kind == "number" else ROUND_ANY)
    if prompt.kind == "number":
        spell = random.choice([*(NUMBERS | FOR_A_FORM.get(prompt.form, {})).values()])
        plain, other = values[0], spell(values[0])
    elif prompt.kind in ("interval", "distribution", "table"):
        cells = list(map(random.choice([*TIGHT.values()]), values))
        plain = _cells(prompt, values, INTERVALS[0], ", ")
        other = _cells(prompt, cells, random.choice(INTERVALS), random.choice(BETWEEN_CELLS))
    elif prompt.kind == "named":
        shapes = LAWS[_family(part)]
        name = random.choice(shapes)
        plain, other = (shape.format(a=values[0], b=values[1]) for shape in (shapes[0], name))
    elif prompt.kind == "formula":
        spell = random.choice([*FORMULAS.values()])
        plain = answer_text(part).split("= ", 1)[-1]
        other = spell(plain)
    else:
        places = part.right if factor == 1 else [random.randrange(len(prompt.choices))]
        places = places[:1] if prompt.kind == "choice" else places
        name = random.choice(LETTERS)
        plain = ", ".join(f"({chr(97 + place)})" for place in places)
        other = random.choice([", ", " and "]).join(name.format(chr(97 + at)) for at in places)
        if len(places) == 1 and random.random() < 0.4:
            round_it, other = "{}", str(prompt.choices[places[0]])
    return plain, round_it.format(other)


def _family(part):
    return re.search("Beta|Gamma|Normal", answer_text(part))[0]


def _cells(prompt, cells, interval, between):
    if prompt.kind == "interval":
        return interval.format(*cells)
    left = iter(cells)
    return "; ".join(between.join(next(left) for _ in column.rows) for column in prompt.sheet)
