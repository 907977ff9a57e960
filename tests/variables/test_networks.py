"""Random finite networks, against enumeration, by every route."""

from fractions import Fraction
from itertools import product
from math import prod

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from variable_cases import question

from tutor.errors import TutorError
from tutor.teaching.explaining.hints import hints
from tutor.teaching.explaining.solutions import solution

NAMES = "uvwxy"
TENTHS = st.integers(0, 10).map(lambda n: Fraction(n, 10))


@st.composite
def networks(draw):
    """Each variable is 0, 1 or 2, by a table that turns on whether its parents add up to over 1."""
    nodes = []
    for i in range(draw(st.integers(2, len(NAMES)))):
        parents = draw(st.lists(st.integers(0, i - 1), max_size=2, unique=True)) if i else []
        rows = [
            (a, (1 - a) * b, (1 - a) * (1 - b))
            for a, b in draw(st.tuples(*[st.tuples(TENTHS, TENTHS)] * 2))
        ]
        nodes.append((parents, rows))
    return nodes


def written(nodes):
    def table(row):
        return f"{{0: {row[0]}, 1: {row[1]}, 2: rest}}"

    lines = []
    for name, (parents, rows) in zip(NAMES, nodes, strict=False):
        total = " + ".join(NAMES[i] for i in parents)
        by_cases = f"{{when: {{{total} > 1: {table(rows[1])}, else: {table(rows[0])}}}}}"
        lines.append(f"{name}: {by_cases if parents else table(rows[0])}")
    return "\n".join(lines)


def worlds(nodes):
    for values in product(range(3), repeat=len(nodes)):
        each = (
            rows[sum(values[i] for i in parents) > 1][x]
            for (parents, rows), x in zip(nodes, values, strict=True)
        )
        yield dict(zip(NAMES, values, strict=False)), prod(each)


def conditions(names):
    name, value = st.sampled_from(names), st.integers(0, 2)
    simple = st.builds("{} == {}".format, name, value)
    return st.one_of(
        simple,
        simple,
        st.builds("{} > {}".format, name, st.integers(0, 1)),
        st.builds("{} + {} == 2".format, name, name),
        st.builds("({} or {})".format, simple, simple),
        st.builds("not ({} and {})".format, simple, simple),
    )


@settings(max_examples=80, derandomize=True, phases=[Phase.generate], deadline=None)
@given(networks(), st.data())
def test_a_probability_is_its_share_of_the_worlds_by_every_route(nodes, data):
    one = conditions(NAMES[: len(nodes)])
    of, known = (data.draw(st.lists(one, min_size=least, max_size=2)) for least in (1, 0))

    def mass(every):
        return sum(p for world, p in worlds(nodes) if all(eval(c, {}, world) for c in every))

    query = f"P({', '.join(of)}{' | ' if known else ''}{', '.join(known)})"
    if not mass(known):
        with pytest.raises(TutorError, match=r"impossible|already gives|always true"):
            question(written(nodes), query)
        return
    try:
        asked = question(written(nodes), query)
    except TutorError as error:
        assert "already gives" in str(error) or "always true" in str(error)
        return
    (part,), expected = asked.parts, mass(of + known) / mass(known)
    assert part.key.value == expected
    for working in part.working.by_every_route():
        for step in working.steps():
            assert step.value_from(working.value) == working.value(step.quantity)
    assert solution(asked, part) and list(hints(asked, part))
