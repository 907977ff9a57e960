"""A formula in a model's variables, as text with no more brackets than it needs."""

from collections.abc import Callable
from fractions import Fraction

from tutor.engine.expressions import Expression, Op, Word
from tutor.engine.operations import CONSTANTS, ORDERINGS
from tutor.notation.display import shown

_BINDING = {"if": 0, "or": 1, "and": 2, "not": 3, "+": 5, "-": 5, "*": 6, "/": 6, "negative": 6}
_BINDING |= {"^": 8, "!": 9} | dict.fromkeys([*ORDERINGS, "is"], 4)
_SIGNS = {"*": "×", "/": "÷", "-": "−", "<=": "≤", ">=": "≥", "!=": "≠", "is": "="}


def formula_text(
    formula: Expression,
    name: Callable[[str], str] = str,
    outer: float = 0,
    number: Callable[[Fraction], str] = shown,
) -> str:
    """`name` writes each variable, and `outer` is how tightly the sign round it binds."""
    if isinstance(formula, str):
        return formula if isinstance(formula, Word) else name(formula)
    if isinstance(formula, Fraction):
        text = next((n for n, x in CONSTANTS.items() if x == formula), None) or number(formula)
        is_loose = ("/" in text and outer > 5.5) or ((formula < 0 or " " in text) and outer > 5)
        return (
            f"({text})".replace("-", "−", formula < 0)
            if is_loose
            else text.replace("-", "−", formula < 0)
        )
    text = _operation(formula, name, number)
    return f"({text})" if _BINDING.get(formula.operator, 10) < outer else text


def _operation(formula: Op, name: Callable[[str], str], number: Callable[[Fraction], str]) -> str:
    sign, binding = formula.operator, _BINDING.get(formula.operator, 0)

    def part(operand: Expression, outer: float = binding) -> str:
        return formula_text(operand, name, outer, number)

    match sign, formula.operands:
        case "if", (condition, then, otherwise):
            return f"{part(then, 1)} if {part(condition, 1)} else {part(otherwise)}"
        case "and" | "or", operands:
            return f" {sign} ".join(part(operand, 3) for operand in operands)
        case "not" | "negative", (inner,):
            return ("not " if sign == "not" else "−") + part(inner)
        case "!", (inner,):
            return f"{part(inner)}!"
        case "^", (base, power):
            return f"{part(base, 9)}^{part(power, 9)}"
        case "+", (left, Fraction() as right) if right < 0:
            return f"{part(left)} − {part(-right)}"
        case "-", (left, Fraction() as right) if right < 0:
            return f"{part(left)} + {part(-right)}"
        case "+", (left, Op("*", (Fraction() as size, right))) if size < 0:
            return f"{part(left)} − {part(right if size == -1 else Op('*', (-size, right)))}"
        case "*", (Fraction() as size, right) if size < 0:
            return "−" + part(right if size == -1 else Op("*", (-size, right)))
        case _, (left, right) if binding:
            after = binding + 0.5 if sign in ("-", "/") else binding
            return f"{part(left)} {_SIGNS.get(sign, sign)} {part(right, after)}"
    return f"{sign}({', '.join(part(operand, 0) for operand in formula.operands)})"
