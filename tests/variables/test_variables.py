"""Keys against scipy and closed forms; and the working of each, which must come to its key."""

from fractions import Fraction

import pytest
from variable_cases import CASES, question

from tutor.engine.approximate import Approximate
from tutor.notation.display import decimal
from tutor.teaching.explaining.hints import hints
from tutor.teaching.explaining.solutions import solution, typed_key
from tutor.teaching.marking.answers import mark
from tutor.terminal.render import Look, render

EVERY = [
    pytest.param(name, query, id=f"{name}: {query}")
    for name, (_, _, queries) in CASES.items()
    for query in queries
]
TWO_UNKNOWNS = ("a meeting", "an unknown mean and spread")


@pytest.mark.parametrize(("name", "query"), EVERY)
def test_the_key_and_its_working(name, query):
    variables, data, queries = CASES[name]
    asked = question(variables, query, data=data)
    (part,), expected = asked.parts, queries[query]
    within = 1e-6 if name in TWO_UNKNOWNS else 2e-10
    for key, x in zip(
        part.keys, expected if isinstance(expected, tuple) else [expected], strict=True
    ):
        if isinstance(x, Fraction):
            assert (key.value, isinstance(key.value, Approximate)) == (x, False)
        else:
            assert float(key.value) == pytest.approx(x, rel=within, abs=0)
    for step in part.working.steps():
        stated = float(asked.model.value(step.quantity))
        assert float(step.value_from(part.working.value)) == pytest.approx(stated, rel=1e-6)
    assert mark(asked, part, typed_key(part)).verdict == "correct"

    written = render(solution(asked, part), Look()).splitlines()
    assert 2 <= len(written) < 70
    told = render([m for hint in hints(asked, part) for m in hint.messages], Look())
    shown = decimal(part.keys[0].value)
    assert told
    assert len(shown) < 5 or f"≈ {shown}\n" not in told
