"""The syntax tree of arithmetic and of events. A leaf is a number or a name."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from tutor.engine.quantities import SUMMARIES
from tutor.errors import TutorError

QUERIES = ("P", "O", "BF", *SUMMARIES, "quantile", "loss", "density")
COLLECTIONS = ("interval", "hpd", "distribution", "best")
FUNCTIONS = {"C": 2, "min": 2, "max": 2, "abs": 1, "round": 2, "floor": 1, "ceil": 1}
FUNCTIONS |= dict.fromkeys(["sqrt", "exp", "ln", "log10", "log2"], 1)
COMPARISONS = ("<", "<=", ">", ">=", "=", "!=")
KEYWORDS = frozenset(["and", "or", "not", "if", "else", "in", "to", "where", "true", "false"])


class NotationError(TutorError):
    """Text that cannot be read, or a name that means nothing here."""


class Apply(NamedTuple):
    operator: str  # "()" keeps the writer's brackets; "·" is a product with no sign
    operands: tuple["Node", ...]


class Query(NamedTuple):
    """What is inside the brackets is parsed later, since a model's names may be any phrases."""

    function: str
    inside: str


class Search(NamedTuple):
    """`smallest n where …`, or `prevalence where … = …`."""

    unknown: str
    condition: "Node"
    smallest: bool


Node = Fraction | str | Apply | Query | Search


def walk(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Apply):
        for operand in node.operands:
            yield from walk(operand)
    elif isinstance(node, Search):
        yield from walk(node.condition)


def names_in(node: Node) -> set[str]:
    return {leaf for leaf in walk(node) if isinstance(leaf, str)}


def operator(node: Node) -> str:
    return node.operator if isinstance(node, Apply) else ""


def unbracketed(node: Node) -> Node:
    while isinstance(node, Apply) and node.operator == "()":
        node = node.operands[0]
    return node


def is_literal(node: Node) -> bool:
    """A number as people write one: 0.5, 5%, 1/3, 1:4, 1 in 6."""
    if isinstance(node, Apply) and node.operator in ("%", "/", ":", "in", "negative"):
        return all(isinstance(operand, Fraction) for operand in node.operands)
    return isinstance(node, Fraction)
