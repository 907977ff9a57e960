"""Lines that a student might type, well formed and spoilt. Each comes from a seeded `Random`."""

import re

from tutor.dialogue.understanding.intents import ASKING, phrasings_of

PHRASINGS = [
    line for file in (*ASKING, "social") for lines in phrasings_of(file).values() for line in lines
]
USUAL_NUMBERS = ["0.5", "0.3", ".25", "5%", "1/3", "2", "3", "12", "0.005", "99%", "1:4", "1 in 6"]
_ODD = """
0 1 0.0 0% 100% -1 -0.5 1/0 0/0 0:0 1:0 0:1 1e-400 1e400 1e9999 9e-9999 1e99999 9^9^9 2^9999
0.5^9999 0^0 0^-1 (-1)^0.5 999! 5000! 0.5! C(9999,4999) C(2,5) 1,500 1.000,5 0,5 1.2.3 00.5 1. . ½ ²
٣ ① 10⁻⁵ １２ 5k inf nan ∞ π e 1_000 sqrt(-1) ln(0) exp(999) exp(-9999) round(1,-9999) 1000000000
"""
ODD_NUMBERS = [*_ODD.split(), "two thirds", "a million", "1 1/2", f"0.{'0' * 80}1", "7" * 250]
ODD_CHARACTERS = [
    *"()[]{}|\\/^*+-=<>~%$#&_`'\",.;:!?\t\n\r\x00\x07\x08\x7f\x85\x9b\xa0\xad",
    *"\u200b\u202e\u2028\u0301\ufeff\ud800\uffff²½٣İßﬃﷺ∩∪¬≈∝±θΓ√…漢😀",
    *("\x1b[2J", "\x1b]0;x\x07", "<script>", "{x}", "{0}", "%s", "\\1", "**"),
]
SIGNS = [" + ", " - ", " * ", "/", " x ", "^", " × ", " over ", " times ", " out of ", ":", " to "]
TERMS = ["prior", "likelihood", "posterior", "total", "numerator", "mean", "variance", "sd", "odds"]
TERMS += ["bayes factor", "top", "sensitivity", "priors", "likelihoods", "a", "b", "shape", "rate"]
QUERIES = ["P", "P", "P", "p", "O", "BF", "mean", "var", "sd", "median", "mode", "quantile", "E"]
QUERIES += ["interval", "hpd", "density", "distribution", "loss", "best"]
FAMILIES = ["Beta", "Gamma", "N", "Normal", "Uniform", "Exponential", "Poisson", "Binomial"]
PARAMETERS = ["", "", "", "a=", "b=", "sd=", "var=", "rate=", "scale=", "mean ", "precision="]
SENTENCES = [
    "i got {n}", "so {s} = {n}", "is it {n} or {n}", "{n} of {w} are {w}", "{n} because {w} is {n}",
    "say there are {n} people, then {n} are {w}", "i multiplied {n} by {n} and got {n}",
    "is {n} the same as {n}", "whats {n} as a percentage", "where did {n} come from", "{n} ways",
    "why isnt it {n}", "{n} for {w} and {n} for {w}", "the {t} is {s}", "{t} for {w} = {n}",
    "the {t} are {n} and {n}", "{q} = {s} = {n}", "{q} = {q} {q} / {q}", "{q} = 1 - {q}", "{q}",
    "{q} = {n}", "{w} = {n}", "{t} = {f}", "{t} is {l}", "{n} to {n}", "{n} ± {n}", "{n} {n}",
    "{n}, {n}, {n}", "{n} {n}; {n} {n}; {n}", "all {n}", "{c} {n}", "{c} {w}", "calc {s}",
    "{w}, {w}", "{w} ~ {l}", "{w} ~ {w} / {n}", "observe {w} = {n}", "observe {w} = {n}, {n}",
    "what does {q} mean", "define {w}", "{q} > {n}", "{q} = {n}\n{t} = {s}\n{n}", "{w} {n}",
    "{w} where {q} = {n}", "smallest {w} where {q} > {n}", "not {a}", "{a} or {a}", "{a}, {a}",
]  # fmt: skip


def number(random):
    return random.choice(ODD_NUMBERS if random.random() < 0.3 else USUAL_NUMBERS)


def arithmetic(random, leaf=number, depth=2):
    if not depth or random.random() < 0.3:
        return leaf(random)
    left, right = (arithmetic(random, leaf, depth - 1) for _ in "lr")
    shape = random.choice(["{}", "{}", "{}", "({})", "({})", "exp({})", "sqrt({})", "-{}"])
    return shape.format(left + random.choice(SIGNS) + right)


def event(random, names, depth=2):
    name, other = random.choices(names, k=2)
    if not depth or random.random() < 0.6:
        x, sign = number(random), random.choice(["=", "=", ">", "<=", "!="])
        compared = [f"{name} {sign} {x}", f"{name} {sign} {other}", f"0.2 < {name} < {x}"]
        worked = f"{name} {random.choice('+-*/^')} {other} {sign} {x}"
        return random.choice([name, name, name, f"next {name}", f"{x} {name}", worked, *compared])
    shapes = ["{} and {}", "{} or {}", "{}, {}", "not {}", "({})'", "{} ∩ {}", "{} vs {}", "~{}"]
    return random.choice(shapes).format(*(event(random, names, depth - 1) for _ in "lr"))


def query(random, names):
    function = random.choice(QUERIES)
    inside = event(random, names) if function in "P p O BF" else random.choice(names)
    if function in ("quantile", "interval", "hpd"):
        inside += f", {number(random)}"
    given = f" | {event(random, names, 1)}" if random.random() < 0.6 else ""
    return f"{function}({inside}{given})"


def law(random):
    count = random.choice([1, 2, 2, 2, 2, 3])
    numbers = (random.choice(PARAMETERS) + arithmetic(random, depth=1) for _ in range(count))
    return f"{random.choice(FAMILIES)}({', '.join(numbers)})"


def formula(random):
    def leaf(random):
        return random.choice(["θ", "θ", "(1-θ)", "|θ|", "c", "B(2,3)", "Γ(3)", number(random)])

    where = random.choice(["", "", "", f" for θ < {number(random)}", " for θ < 1; θ for θ > 1"])
    return arithmetic(random, leaf, 3) + where


def mutated(random, text):
    """With a piece dropped, doubled, or replaced by something odd."""
    pieces = re.findall(r"[\d.]+|\w+|\s+|.", text, re.DOTALL) or [""]
    at = random.randrange(len(pieces))
    odd = random.choice(ODD_NUMBERS if pieces[at][:1].isdigit() else ODD_CHARACTERS)
    piece = pieces[at]
    pieces[at] = random.choice(["", piece * 2, odd, odd, odd + piece, random.choice(pieces)])
    return "".join(pieces)


def stretched(random, text, length):
    """With one run of it said again and again, up to about that length."""
    start = random.randrange(len(text) + 1)
    run = text[start : start + random.choice([1, 1, 2, 3, 5, 8, 20])] or " "
    return text[:start] + run * (max(length - len(text), 0) // len(run)) + text[start:]


def any_line(random, names, commands):
    """`names` are those of the model and the story."""
    fillers = {
        "n": number,
        "s": arithmetic,
        "l": law,
        "f": formula,
        "q": lambda random: query(random, names),
        "w": lambda random: random.choice(names),
        "t": lambda random: random.choice(TERMS),
        "c": lambda random: random.choice(commands),
        "a": lambda random: random.choice("abcdez"),
    }
    shape = random.choice(
        [
            *random.choices(SENTENCES, k=8),
            *("{n}", "{s}", "{l}", "{f}", "{c}", "{c}", "yes", "{a}"),
            random.choice(PHRASINGS).replace("wombat", "{w}"),
            f"{random.choice(PHRASINGS)}, {random.choice(SENTENCES)}",
            f"{random.choice(SENTENCES)} {random.choice(PHRASINGS)}",
        ]
    )
    line = re.sub(r"\{([nslfqwtca])\}", lambda found: fillers[found[1]](random), shape)
    while random.random() < 0.25:
        line = mutated(random, line)
    return line
