"""One update of a larger model, as an update table of its own."""

from collections.abc import Sequence
from fractions import Fraction

from tutor.engine.events import once
from tutor.engine.model import Model, Test
from tutor.engine.models.table.model import TableModel

DATA_SEEN, DATA_UNSEEN = once("data", "seen"), once("data", "unseen")


def table_of(priors: Sequence[Fraction], likelihoods: Sequence[Fraction]) -> Model:
    """The likelihoods are those of `DATA_SEEN`."""
    cells = {"seen": list(likelihoods), "unseen": [1 - x for x in likelihoods]}
    whole = sum(priors)  # approximate ones may miss 1 by a hair
    return TableModel(
        tuple(map(str, range(len(priors)))),
        [prior / whole for prior in priors],
        {"data": Test(tuple(cells))},
        {"data": cells},
    )
