"""The update table: which quantity stands in each cell."""

from typing import Literal, NamedTuple, assert_never

from tutor.engine.events import Data
from tutor.engine.model import Model, involves
from tutor.engine.quantities import Probability, belief, likelihood, numerator, total

Title = Literal["prior", "likelihood", "numerator", "total", "posterior"]
MOST_ROWS = 12  # that anyone writes out in full


class Update(NamedTuple):
    """The update on `data`, starting from the posterior after `earlier`."""

    model: Model
    data: Data
    earlier: Data = ()

    @property
    def titles(self) -> tuple[Title, ...]:
        """A table of joint probabilities starts at the numerators."""
        if involves(self.model, "joint", self.data):
            return "numerator", "total", "posterior"
        return "prior", "likelihood", "numerator", "total", "posterior"

    def cell(self, title: Title, row: int) -> Probability:
        model, data, earlier = self
        hypothesis = model.rows[row]
        match title:
            case "prior":
                return belief(hypothesis, earlier)
            case "likelihood":
                return likelihood(model, data, hypothesis, earlier)
            case "numerator":
                return numerator(hypothesis, data, earlier)
            case "total":
                return total(data, earlier)
            case "posterior":
                return belief(hypothesis, earlier + data)
        assert_never(title)

    def cells(self) -> list[tuple[Title, Probability]]:
        """Column by column, in the order they are worked out; the total is a column of one."""
        rows = range(len(self.model.hypotheses))
        return [
            (title, self.cell(title, row))
            for title in self.titles
            for row in (rows[:1] if title == "total" else rows)
        ]
