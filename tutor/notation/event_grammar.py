"""The grammar's rules for events. They share its tokens, its tree and its comparisons.

    event  = simple events between `|`, `vs`, `,`, `or` and `and`, which bind ever more tightly
    simple = "not" simple | simple "'" | [bound] count simple ["in" count] | "(" event ")"
           | comparison | name

A query may open with `next` or `same`, to say which observation it is about.

A model's name may be any phrase, so at each level a phrase that is a name is taken as one.
"""

from collections.abc import Container
from fractions import Fraction

from tutor.notation.grammar import BINDING, MAX_DEPTH, Parser, refuse_strays
from tutor.notation.syntax import COMPARISONS, Apply, Node, NotationError

JOINERS = ("|", "vs", ",", "or", "and")  # the loosest first
OCCASIONS = ("next", "same")
BOUNDS = ("at least", "at most", "more than", "fewer than", "exactly")
_SPELLINGS = {"given": "|", "∪": "or", "∩": "and", "&": "and"}
_NEGATIONS = ("not", "¬", "~")
_COMPLEMENTS = ("^c", "ᶜ", "'", "’")
_TIGHTEST = len(JOINERS)


def parse_event(
    text: str, names: Container[str], counts: Container[str], function: str = ""
) -> Node:
    """`names` are the model's phrases, and `counts` the names that may stand for a number.

    A count is `Apply(bound or "count", (times, event[, draws]))`. Inside some functions the text
    has a form of its own: `distribution(heads in 3)` gives `Apply("draws", (event, draws))`, and
    the level in `quantile(x, 25%)` is arithmetic.
    """
    parser = _EventParser(text, names, counts, function)
    node = parser.event(0, len(parser.tokens) - 1, 0)
    parser.expect("")
    return node


class _EventParser(Parser):
    """Each rule reads the tokens from `at` up to `end`."""

    def __init__(
        self, text: str, names: Container[str], counts: Container[str], function: str
    ) -> None:
        super().__init__(text)
        self.names, self.counts, self.function = names, counts, function

    def event(self, level: int, end: int, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise NotationError("this goes too deep; simplify it")
        if self._is_level():
            return self._arithmetic(end, depth)
        if self._phrase(end) in self.names:
            return self._name(end)
        if self.at == 0 and not self._joints("|", end) and (occasion := self._occasion(end)):
            return Apply(occasion, (self.event(level, end, depth + 1),))
        for tighter, joiner in enumerate(JOINERS[level:], level + 1):
            if joints := self._joints(joiner, end):
                operands = []
                for start, after in joints:
                    operands.append(self.event(tighter, start, depth + 1))
                    self.at = after
                return Apply(joiner, (*operands, self.event(tighter, end, depth + 1)))
            may_be_draws = joiner == "," and self.function == "distribution" and self._is_first()
            if may_be_draws and (draws := self._draws(end)):
                return Apply("draws", self._within(draws, depth + 1, tighter))
        return self._simple(end, depth + 1)

    def _occasion(self, end: int) -> str:
        """`next` or `same`, before the bar, unless it is the start of a name."""
        word = self.peek()
        starts_name = any(self._phrase(stop) in self.names for stop in range(1, end))
        if word not in OCCASIONS or end < 2 or starts_name or not self._is_spaced(1):
            return ""
        self.take()
        return str(word)

    def _simple(self, end: int, depth: int) -> Node:
        if self.at + 1 < end and self.peek() in _NEGATIONS:
            self.take()
            return Apply("not", (self.event(_TIGHTEST, end, depth),))
        for start in (end - 1, end - 2):
            if start > self.at and self._phrase(end, start) in _COMPLEMENTS:
                inner = self.event(_TIGHTEST, start, depth)
                self.at = end
                return Apply("not", (inner,))
        if counted := self._counted(end, depth):
            return counted
        if self.peek() == "(" and self._after_brackets(self.at) == end:
            self.take()
            inner = self.event(0, end - 1, depth)
            self.at = end
            return Apply("()", (inner,))
        if any(token.word in COMPARISONS for token in self.tokens[self.at : end]):
            return self._arithmetic(end, depth)
        return self._name(end)

    def _counted(self, end: int, depth: int) -> Node | None:
        """`3 heads`, `at least 2 heads in 5` or `2 of 3 heads`."""
        bound = next((b for b in BOUNDS if self._has_words(b, self.at, end)), "")
        start = self.at + len(bound.split())
        after = self._after_count(start)
        if after is None or after >= end or not self._is_spaced(after):
            return None
        if self.tokens[after].word in BINDING.keys() - {"("}:  # `2 < roll` is a comparison
            return None
        self.at = start
        times = self._count(depth)
        for words in ("of", "out of"):
            size = after + len(words.split())
            if self._has_words(words, after, end) and self._after_count(size) and size + 1 < end:
                self.at = size
                draws = self._count(depth)
                return Apply(bound or "count", (times, self.event(_TIGHTEST, end, depth), draws))
        if found := self._draws(end):
            return Apply(bound or "count", (times, *self._within(found, depth)))
        return Apply(bound or "count", (times, self.event(_TIGHTEST, end, depth)))

    def _draws(self, end: int) -> tuple[int, int] | None:
        """Where a final `in 5` or `out of the next 5` starts, and where its count does."""
        for at in range(self.at + 1, end):
            for words in ("in the next", "out of the next", "in", "out of"):
                count = at + len(words.split())
                if self._has_words(words, at, end) and self._after_count(count) == end:
                    return at, count
        return None

    def _within(
        self, draws: tuple[int, int], depth: int, level: int = _TIGHTEST
    ) -> tuple[Node, Node]:
        event = self.event(level, draws[0], depth)
        self.at = draws[1]
        return event, self._count(depth)

    def _count(self, depth: int) -> Node:
        """Not simply an operand, since `n (a or b)` is no call of a function."""
        return self.operand(depth) if self.peek() == "(" else self.take()

    def _is_first(self) -> bool:
        return self.at == 0 or (self.at == 1 and self.tokens[0].word in OCCASIONS)

    def _is_level(self) -> bool:
        follows_variable = self.at == 2 and self.tokens[1].word == ","
        return follows_variable and self.function in ("quantile", "interval")

    def _arithmetic(self, end: int, depth: int) -> Node:
        refuse_strays(self.tokens[self.at : end])
        following, self.tokens[end] = self.tokens[end], self.tokens[-1]
        node = self.expression(0, depth)
        if self.at < end:
            self.expect("")
        self.tokens[end], self.at = following, end
        return node

    def _name(self, end: int) -> str:
        name, self.at = self._phrase(end), end
        return name

    def _phrase(self, end: int, start: int | None = None) -> str:
        start = self.at if start is None else start
        return self.source[self.tokens[start].start : self.tokens[end].start].strip()

    def _joints(self, joiner: str, end: int) -> list[tuple[int, int]]:
        """Where the joiner starts and ends, each time that it stands outside brackets."""
        found, at = [], self.at
        while at < end:
            word = self.tokens[at].word
            after = self._after_brackets(at) if word == "(" else at + 1
            if word == "vs" and self.tokens[after].word == ".":
                after += 1
            if isinstance(word, str) and _SPELLINGS.get(word, word) == joiner:
                is_apart = at > self.at and self._is_spaced(at) and self._is_spaced(after)
                if is_apart or not word.isalpha():
                    found.append((at, after))
            at = after
        return found

    def _after_brackets(self, at: int) -> int:
        depth = 0
        for place in range(at, len(self.tokens)):
            word = self.tokens[place].word
            depth += (word == "(") - (word == ")")
            if not depth:
                return place + 1
        raise NotationError("a bracket is never closed; add the ')'")

    def _after_count(self, at: int) -> int | None:
        word = self.tokens[min(at, len(self.tokens) - 1)].word
        if word == "(":
            return self._after_brackets(at)
        return at + 1 if isinstance(word, Fraction) or word in self.counts else None

    def _has_words(self, words: str, at: int, end: int) -> bool:
        wanted = words.split()
        return at + len(wanted) < end and all(
            self.tokens[at + i].word == word for i, word in enumerate(wanted)
        )

    def _is_spaced(self, at: int) -> bool:
        return self.tokens[at].start > self.tokens[at - 1].end
