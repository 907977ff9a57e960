"""The grammar's rules for a model of variables: definitions, conditions, and what they mean."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from itertools import filterfalse

from tutor.engine.event_model import EventModel
from tutor.engine.expressions import TRUE, Expression, Op, Word, free, is_condition, made
from tutor.engine.measures import NEXT
from tutor.engine.operations import CONSTANTS, ON_FRACTIONS, ORDERINGS
from tutor.errors import suggestion
from tutor.notation.arithmetic import SPELLINGS, Context, number
from tutor.notation.formula_text import formula_text
from tutor.notation.grammar import MAX_LENGTH, Parser
from tutor.notation.syntax import FUNCTIONS, Apply, Node, NotationError, Query

# The ways to give each family's parameters. `=` marks one whose name is required, as books differ.
SIGNATURES: dict[str, tuple[str, ...]] = {
    "Bernoulli": ("p",),
    "Binomial": ("n, p",),
    "Geometric": ("p",),
    "Poisson": ("mean",),
    "Uniform": ("a, b",),
    "Beta": ("a, b",),
    "Exponential": ("rate=", "mean="),
    "Gamma": ("shape, rate=", "shape, scale="),
    "Normal": ("mean, sd=", "mean, var="),
}
_PARAMETERS = {"sd", "var", "mean", "rate", "scale", "shape", "variance", "precision", "lambda"}
_SIGNS = {"∪": "or", "∩": "and", "&": "and", "¬": "not", "~": "not", "given": "|"}
_COMPLEMENTS = ("^c", "ᶜ", "'", "’")
_MOST_WORDS = 8  # tokens in a value that is a phrase


class ConditionParser(Parser):
    """Arithmetic, with `next x`, the signs for events, values that are phrases, and `Beta(2, 3)`.

    A distribution is `Apply(family, operands)`, where one with a name is `Apply("named", …)`.
    """

    def __init__(self, text: str, words: Collection[str] = ()) -> None:
        if len(text) > MAX_LENGTH:
            raise NotationError(f"this is longer than {MAX_LENGTH} characters; shorten it")
        super().__init__(text)
        self._words, self._phrases = words, set(filterfalse(str.isidentifier, words)) - {""}
        for at, token in enumerate(self.tokens):
            if type(token.word) is str and (token.is_stray or token.word in _SIGNS):
                word = _SIGNS.get(token.word, token.word)
                is_stray = token.word not in _SIGNS and word not in _COMPLEMENTS
                self.tokens[at] = token._replace(word=word, is_stray=is_stray)

    def listed(self) -> list[Node]:
        """Formulas between commas."""
        found = [self.expression(0, 0)]
        while self.peek() == ",":
            self.take()
            found.append(self.expression(0, 0))
        return found

    def sides(self) -> tuple[list[Node], list[Node], list[Node]]:
        """Of `subject vs rival | given`, where the last two may be left out."""
        subject, rival, given = self.listed(), list[Node](), list[Node]()
        if self.peek() == "vs":
            self.take()
            rival = self.listed()
        while self.peek() == "|":
            self.take()
            given += self.listed()
        if self.tokens[self.at].is_stray:
            raise NotationError(f"'{self.peek()}' is not part of an event; remove it")
        self.expect("")
        return subject, rival, given

    def operand(self, depth: int) -> Node:
        node = self._plain_operand(depth)
        while size := next((n for n in (1, 2) if self._text(n) in _COMPLEMENTS), 0):
            if size == 2 and "c" in self._words:  # a power, if the model has a name `c`
                break
            self.at += size
            node = Apply("not", (node,))
        return node

    def _plain_operand(self, depth: int) -> Node:
        for size in range(_MOST_WORDS, 0, -1) if self._phrases else ():
            if (phrase := self._text(size)) in self._phrases:
                self.at += size
                return phrase
        after = self.tokens[min(self.at + 1, len(self.tokens) - 1)].word
        if self.peek() == "next" and isinstance(after, str) and after.isidentifier():
            self.at += 2
            return NEXT + after
        if self.peek() != "(":
            return super().operand(depth)
        self.take()
        inner = [self.expression(0, depth)]
        while self.peek() == ",":
            self.take()
            inner.append(self.expression(0, depth))
        self.expect(")")
        return Apply("()" if len(inner) == 1 else "and", tuple(inner))

    def _text(self, size: int) -> str:
        if self.at + size >= len(self.tokens):
            return ""
        return self.source[self.tokens[self.at].start : self.tokens[self.at + size - 1].end]

    def call(self, name: str, depth: int) -> Node:
        family = next((each for each in SIGNATURES if each.lower() == name.lower()), None)
        if name in ON_FRACTIONS and not family and name != "B":
            return super().call(name, depth)
        if not family:
            raise NotationError(
                f"there is no distribution or function '{name}'; the functions are "
                f"{', '.join(FUNCTIONS)}. For a distribution, {suggestion(name, SIGNATURES)}"
            )
        operands: list[Node] = []
        while self.peek() == ("," if operands else "("):
            self.take()
            label = self.peek()
            own = {x.strip(" =") for way in SIGNATURES[family] for x in way.split(",")}
            if label in own | _PARAMETERS and self.tokens[self.at + 1].word == "=":
                self.at += 2
                operands.append(Apply("named", (label, self.expression(0, depth))))
            else:
                operands.append(self.expression(0, depth))
        self.expect(")")
        return Apply(family, tuple(operands))


def parameters_of(distribution: Apply) -> dict[str, Node]:
    """By name, in the order of one of its family's signatures."""
    family, by_name, in_order = distribution.operator, dict[str, Node](), list[Node]()
    for operand in distribution.operands:
        match operand:
            case Apply("named", (str() as name, value)):
                is_its_mean = family == "Poisson" and name in ("rate", "lambda")
                by_name["mean" if is_its_mean else "var" if name == "variance" else name] = value
            case _:
                in_order.append(operand)
    for signature in SIGNATURES[family]:
        names = signature.split(", ")
        found = dict(zip(names, in_order, strict=False)) | by_name
        wanted = [name.rstrip("=") for name in names]
        if len(distribution.operands) == len(names) and found.keys() == set(wanted):
            return {name: found[name] for name in wanted}
    ways = " or ".join(f"{family}({way.replace('=', '=…')})" for way in SIGNATURES[family])
    reason = "books differ on what this means" if len(SIGNATURES[family]) > 1 else "this differs"
    is_unnamed = not by_name and len(in_order) == SIGNATURES[family][0].count(",") + 1
    raise NotationError(f"{reason if is_unnamed else 'these are not its parameters'}; write {ways}")


class Meanings:
    """What the names in a formula stand for: variables, their values in words, and numbers."""

    def __init__(
        self, model: EventModel, values: Mapping[str, Fraction | str], later: Collection[str] = ()
    ) -> None:
        """`later` are variables that are declared below the formula."""
        self.model, self.values, self._later = model, values, later
        self.words: dict[str, list[str]] = {}  # each with the variables that can take it
        for name in model.names:
            support = model.support(name)
            for word in (support.listed() or ()) if support.nature == "words" else ():
                self.words.setdefault(str(word), []).append(name)

    def parser(self, text: str) -> ConditionParser:
        return ConditionParser(text, {*self.words, *self.model.names, *self.values})

    def formula(self, node: Node, may_be_words: bool = False) -> Expression:
        found = self._meaning(node, may_be_words)
        if not may_be_words and self._is_words(found):
            raise NotationError(
                f"'{formula_text(found)}' is in words, so it has no arithmetic; compare it with ="
            )
        return found

    def condition(self, node: Node) -> Expression:
        found = self._meaning(node, may_be_words=True)
        if isinstance(found, Word):
            if len(owners := self.words[found]) > 1:
                ways = " or ".join(f"{owner} = {found}" for owner in owners)
                raise NotationError(f"'{found}' is ambiguous; write {ways}")
            return made("=", owners[0], found)
        if isinstance(found, str) and self.model.is_event(found):
            return made("=", found, TRUE)
        if is_condition(found) or found in (0, 1):
            return found
        text = formula_text(found)
        raise NotationError(f"'{text}' is not true or false; compare it, as in {text} > 0")

    def _is_words(self, found: Expression) -> bool:
        return isinstance(found, str) and self.model.support(found).nature == "words"

    def _meaning(self, node: Node, may_be_words: bool) -> Expression:
        if isinstance(node, str):
            return self._named(node)
        if isinstance(node, Query):
            raise NotationError(f"{node.function}(...) cannot go inside a model or another query")
        if not isinstance(node, Apply):
            return number(node, Context())
        operator, operands = SPELLINGS.get(node.operator, node.operator), node.operands
        match operator:
            case "()":
                return self._meaning(operands[0], may_be_words)
            case "true" | "false":
                return Fraction(operator == "true")
            case "%":
                return made("/", self.formula(operands[0]), Fraction(100))
            case "and" | "or" | "not" | "chain":
                joiner = "and" if operator == "chain" else operator
                return self.model.plainest(made(joiner, *map(self.condition, operands)))
            case "if":
                cases = (self.formula(case, may_be_words) for case in operands[1:])
                return made("if", self.condition(operands[0]), *cases)
            case _ if operator in ORDERINGS:
                return self.model.plainest(self._comparison(operator, *operands))
            case _ if operator in SIGNATURES:
                raise NotationError(
                    f"{operator}(...) must be a whole variable; declare one, and use its name here"
                )
        found = made(operator, *map(self.formula, operands))
        if isinstance(found, Op) and not free(found):
            number(node, Context(self.values))  # which says why it has no value
        return found

    def _comparison(self, sign: str, *sides: Node) -> Expression:
        left, right = (self.formula(side, may_be_words=sign in ("=", "!=")) for side in sides)
        for one, other in (left, right), (right, left):
            listed = self.model.support(one).listed if self._is_words(one) else None
            if listed and free(one) and not free(other) and other not in (values := listed() or ()):
                mend = suggestion(formula_text(other), map(str, values))
                raise NotationError(f"'{one}' is never {formula_text(other)}; {mend}")
            if listed and not self._is_words(other) and not isinstance(other, Op):
                raise NotationError(f"'{one}' is in words and '{other}' is a number; mend one")
        return made(sign, left, right)

    def _named(self, name: str) -> Expression:
        model, value = self.model, self.values.get(name)
        if name in (model.definitions or model.names):
            return name
        if isinstance(value, str) and value in self.words:
            return Word(value)
        if name in self.words:
            return Word(name)
        if name in self._later:
            raise NotationError(f"'{name}' is not declared yet; move it above this variable")
        if name.startswith(NEXT) and name.removeprefix(NEXT) in model.names:
            raise NotationError(
                f"'{name.removeprefix(NEXT)}' is not drawn from a distribution, so it has no next; "
                "put `next` before each variable in its formula"
            )
        if value is None and name not in CONSTANTS:
            mend = suggestion(name, [*model.names, *self.words, *self.values])
            raise NotationError(f"there is nothing called '{name}'; {mend}")
        return number(name, Context(self.values))
