"""Arithmetic and formulas as people write them, each with the value that it was built to have."""

import math
from typing import NamedTuple

ATOM, POWER, PRODUCT, SUM = 4, 3, 2, 1
NUMBERS = {"2": 2, "3": 3, "12": 12, "0.5": 0.5, ".25": 0.25, "1.5": 1.5, "100": 100, "2e-1": 0.2}
IN_SUMS = NUMBERS | {"5%": 0.05, "½": 0.5, "C(5,2)": 10, "C(4, 1)": 4, "π": math.pi, "3²": 9}
SIGNS = {
    "+": ["+", " + ", " plus "],
    "-": ["-", " - ", " − ", " – ", " minus "],
    "*": ["*", " * ", " × ", "×", " · ", " x ", r" \cdot ", " times "],
    "/": ["/", " / ", " ÷ ", " over "],
}
FUNCTIONS = {"sqrt({})": math.sqrt, "√({})": math.sqrt, "exp({})": math.exp, "e^({})": math.exp}


class Written(NamedTuple):
    text: str
    value: float
    binding: int = ATOM


def within(random, written, least):
    if written.binding >= least and random.random() < 0.9:
        return written.text
    return random.choice(["({})", "({})", "( {} )", "[{}]"]).format(written.text)


def written_sum(random, leaves, depth=3):
    """Raises `ArithmeticError` or `ValueError` if it has no value."""
    if not depth or random.random() < 0.2:
        text, value = random.choice([*leaves.items()])
        return Written(text, value, POWER if text.endswith(("²", "%")) else ATOM)
    left, right = (written_sum(random, leaves, depth - 1) for _ in "lr")
    x, y, kind = left.value, right.value, random.choice("++--***//^fjqt")
    if kind == "f":
        shape, function = random.choice([*FUNCTIONS.items()])
        return Written(shape.format(left.text), function(x), POWER)
    if kind == "^":
        shape, power = random.choice([("^2", 2), ("**3", 3), ("²", 2), ("^-1", -1), ("^(-2)", -2)])
        return Written(within(random, left, ATOM) + shape, x**power, POWER)
    if kind == "j":
        gap = random.choice(["", " "])
        return Written(f"{within(random, left, PRODUCT)}{gap}({right.text})", x * y, PRODUCT)
    if kind == "q":
        return Written(rf"\frac{{{left.text}}}{{{right.text}}}", x / y)
    if kind == "t":  # a fraction that only its spacing holds together
        sign = random.choice(SIGNS["/"][1:])
        return Written(f"{within(random, left, PRODUCT)}{sign}3/4", x / 0.75, SUM)
    binding, sign = SUM if kind in "+-" else PRODUCT, random.choice(SIGNS[kind])
    value = x + y if kind == "+" else x - y if kind == "-" else x * y if kind == "*" else x / y
    text = (
        within(random, left, POWER if sign == "/" else binding)
        + sign
        + within(random, right, binding + 1)
    )
    return Written(text, value, binding)
