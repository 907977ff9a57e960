"""A line that states a cell of the one-row table, on the way to a whole distribution."""

from contextlib import suppress

from tutor.bank.question import FormulaPart, NamedPart, Part, Question
from tutor.engine.densities import DensityFormula
from tutor.engine.event_model import EventModel
from tutor.engine.layouts import OneRow
from tutor.engine.measures import Feature, Parameter
from tutor.errors import TutorError
from tutor.messages import Say
from tutor.notation.typed import Unreadable
from tutor.notation.typed_formulas import read_formula
from tutor.notation.typed_laws import POWERS, read_law
from tutor.patterns import lazy_pattern
from tutor.teaching.marking.shapes import has_shape_of

_CELLS = ("prior", "likelihood", "numerator")
_STATED = lazy_pattern(rf"(?i)\s*(?:(?:so|the|my) )*({'|'.join(_CELLS)}) ?(?:is |[=∝~:])(.+)")


def row_reply(question: Question, part: Part, line: str) -> Say | None:
    """None if the line is no such thing. A constant is not checked, since it would cancel."""
    if not part.prompt.is_whole_distribution or not (stated := _STATED.fullmatch(line)):
        return None
    model, cell, text = question.model, stated[1].lower(), stated[2]
    assert isinstance(model, EventModel)
    with suppress(TutorError):
        density = _density(model, part)
        if density and density.row and (shape := density.row.shapes()[_CELLS.index(cell)]):
            holds = _names_the_prior(model, density.row, part, text) if cell == "prior" else None
            if holds is None:
                typed = read_formula(text, density.unknown)
                holds = has_shape_of(typed, shape.kernel, density.points)
            if holds:
                return Say(f"Yes, that has the shape of the {cell}. Carry on.", "good")
            return Say(f"That is not the shape of the {cell}. It costs no attempt.", "bad")
    return None


def _density(model: EventModel, part: Part) -> DensityFormula | None:
    if isinstance(part, FormulaPart):
        return part.density
    asked = part.keys[0].quantity if isinstance(part, NamedPart) else None
    if isinstance(asked, Parameter | Feature) and isinstance(asked.of, str):
        return model.density_formula(asked.of, asked.given)
    return None


def _names_the_prior(model: EventModel, row: OneRow, part: Part, text: str) -> bool | None:
    """None unless both it and the prior are named distributions."""
    with suppress(Unreadable):
        law, prior = read_law(text, part.prompt.unnamed), model.named(row.unknown, row.before)
        if prior and law.family == (family := prior.family.name):
            first, second = (each.reading.value for each in law.parameters)
            power = POWERS.get(family, {}).get(law.second_name(family, part.prompt.unnamed), 1)
            pairs = zip((first, (second or 1) ** power), prior.parameters, strict=True)
            return second > 0 and all(abs(x - y) <= abs(y) / 200 for x, y in pairs)
        return False if prior else None
    return None
