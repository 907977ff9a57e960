"""Questions that an author might write, well formed and spoilt."""

from copy import deepcopy

from fuzz.generated_lines import ODD_NUMBERS, event, mutated, query

CHANCES = ["0.5", "0.2", "1/3", "0.9", "0", "1"]
SIZES = ["1", "2", "3", "10", "0.5"]
VARIABLES = [
    "Bernoulli({p})", "Binomial({n}, {p})", "Geometric({p})", "Poisson({n})", "Beta({n}, {n})",
    "Uniform({p}, {n})", "Exponential(rate={n})", "Gamma({n}, scale={n})", "Normal({p}, sd={n})",
    "{v} + {v}", "{v} * {n}", "{v} / {v}", "{v} > {p}", "max({v}, {n})", "{p} if {e} else {n}",
    "Beta(2, 8) if {e} else Beta({n}, 2)", ["{n}", "{n}", "4"], ["red", "blue"],
    {"from": "1", "to": "{n}"}, {"from": "0", "to": "1", "step": "{p}"},
    {"red": "{p}", "blue": "rest"},
    {"density": "{o}^{n} * (1 - {o})", "from": "0", "to": "1"},
    {"density": "exp(-{o} * {n})", "from": "{p}", "to": "inf"},
    {"when": {"{e}": "Bernoulli({p})", "else": "{p}"}},
]  # fmt: skip
_MARKUP = r"""
* ** _ ` $ $$ \( \) \[ \] { } {{ }} {n} {n:%} {n:,} {1/n} {w} \var{n} \var{ {n:} {:} \ | & \\ ^ % #
\frac{1}{2} \frac{ \sqrt[3]{x} \sqrt \binom{n}{k} x^ x_{i}^2 \left( \right) \text{ \hat \sum_ \over
\begin{cases} \end{cases} \begin{array}{c|c} \end{array} \begin{aligned} \color{red} \hspace{1}
\mathbb{ \not \middle| \limits \big \operatorname{f} \href{a}{b} '
"""
MARKUP = [
    *_MARKUP.split(),
    *("[a](https://example.org)", "[a](javascript:x)", "![a](b.png)", "<b>", "<script>", "&#27;"),
    *("\n", "\n\n", "\n- ", "\n1. ", "\n    ", "\n| a | b |\n|---|---|\n| ", " ", " ", "word", "3"),
    *("\x1b[2J", "\u202e", "&#x202e;", "é", "漢"),
]  # fmt: skip
STRAYS = [None, True, -1, 7, 10**30, 0.5, "", "x", [], [[]], {}, {"a": 1}]


def filled(random, shape, names, own):
    """`own` is the name of the variable that it is for."""
    if isinstance(shape, list):
        return [filled(random, each, names, own) for each in shape]
    if isinstance(shape, dict):
        return dict(filled(random, list(pair), names, own) for pair in shape.items())
    for mark, options in ("{p}", CHANCES), ("{n}", SIZES), ("{v}", names or SIZES):
        while mark in shape:
            chance = random.random()
            source = ODD_NUMBERS if chance < 0.04 else names if chance < 0.35 and names else options
            shape = shape.replace(mark, random.choice(source), 1)
    return shape.replace("{e}", f"{random.choice(names or SIZES)} = 1").replace("{o}", own)


def with_variables(random):
    variables = {}
    for name in "xyz"[: random.randint(1, 3)]:
        variables[name] = filled(random, random.choice(VARIABLES), list(variables), name)
    names = list(variables)
    seen = random.choice(["1", "{n}", ["1", "0", "1"], {"n": "{n}", "total": "{n}"}, "red"])
    x, given = random.choice(names), random.choice(["", " | D", f" | {names[-1]} > 0.5"])
    plain = [f"P({x} > 0.4", f"P(next {x} = 1", f"interval({x}, 90%", f"hpd({x}, 90%"]
    plain += [f"{f}({x}" for f in ("mean", "sd", "mode", "median", "density", "distribution")]
    answer = f"{random.choice(plain)}{given})" if random.random() < 0.8 else query(random, names)
    data = {"data": {"D": {names[-1]: filled(random, seen, [], "")}}} if "D" in answer else {}
    part = {"table": "D"} if data and random.random() < 0.15 else {"answer": answer}
    return {"model": {"variables": variables}, **data, "parts": [{"ask": "Well?", **part}]}


def with_facts(random):
    names = list("ABCD"[: random.randint(1, 4)])

    def compound():
        a, b = random.choices(names, k=2)
        plain = [a, a, a, f"not {a}", f"{a} and {b}", f"{a} or {b}", f"{a} + {b} = 1"]
        return random.choice(plain) if random.random() < 0.95 else event(random, names)

    shapes = ["P({}) = {{p}}"] * 4 + ["P({} | {}) = {{p}}", "P({}) = {{n}} * P({})"]
    shapes += ["independent({}, {})", "disjoint({}, {})"]
    facts = [
        filled(random, random.choice(shapes).format(compound(), compound()), [], "")
        for _ in range(random.randint(1, 4))
    ]
    asked = random.choice(["P({})", "P({})", "P({} | {})", "O({})", "BF({} | {})"])
    part = {"ask": "Well?", "answer": asked.format(compound(), compound())}
    return {"model": {"events": names, "facts": facts}, "parts": [part]}


def marked_up(random):
    def pieces(most):
        return "".join(random.choices(MARKUP, k=random.randint(1, most)))

    return random.choice([pieces(8), f"So ${pieces(5)}$.", f"$${pieces(5)}$$", f"*{pieces(4)}*"])


def with_markup(random):
    text, place = marked_up(random), random.choice(["story", "ask", "hints", "choices"])
    part = {"ask": "Well?", "answer": "n"}
    if place == "choices":
        part |= {"choices": ["none", text], "answer": "none"}
    elif place != "story":
        part[place] = text
    story = text if place == "story" else "A story."
    return {"story": story, "values": {"n": "1/3", "w": {"words": ["*a* $b$"]}}, "parts": [part]}


def spoilt(random, data):
    """A copy, with one entry dropped, mistyped, or of the wrong type."""
    data = parent = deepcopy(data)
    while True:
        key = random.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if not (parent[key] and isinstance(parent[key], dict | list)) or random.random() < 0.12:
            break
        parent = parent[key]
    chance = random.random()
    if chance < 0.7 and isinstance(parent[key], str):
        parent[key] = mutated(random, parent[key])
    elif chance < 0.8 and isinstance(key, str):
        parent[mutated(random, key)] = parent.pop(key)
    elif chance < 0.85:
        del parent[key]
    else:
        parent[key] = deepcopy(random.choice(STRAYS))
    return data
