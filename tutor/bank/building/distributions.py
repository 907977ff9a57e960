"""Parts whose answer is a whole continuous distribution: by its name, or as a formula."""

from fractions import Fraction
from math import inf

from tutor.bank.condition_phrases import value_text
from tutor.bank.prompt import Prompt
from tutor.bank.question import FormulaPart, Key, NamedPart, limit_for
from tutor.engine.event_model import EventModel
from tutor.engine.expressions import FALSE
from tutor.engine.measures import NEXT, Feature
from tutor.engine.quantities import Quantity
from tutor.engine.working import Working
from tutor.notation.display import magnitude, rounded
from tutor.notation.event_scope import EventScope
from tutor.notation.queries import Scope
from tutor.notation.syntax import Node, NotationError, Query


def distribution_part(scope: Scope, answer: Node, prompt: Prompt) -> NamedPart | FormulaPart | None:
    """None if the answer is of another kind."""
    if not isinstance(scope, EventScope) or not isinstance(answer, Query):
        return None
    if answer.function not in ("distribution", "density") or not scope.is_about_a_curve(answer):
        return None
    build = _named_part if answer.function == "distribution" else _formula_part
    return build(scope, answer, prompt)


def _named_part(scope: EventScope, answer: Query, prompt: Prompt) -> NamedPart | None:
    model, (target, given) = scope.model, scope.subject(answer)
    if not (found := model.parameters(target, given)):
        return None
    family, parameters, spelling = found
    keys = tuple(_parameter_key(model, each) for each in parameters)
    prompt = prompt._replace(kind="named", unnamed=spelling)
    return NamedPart(prompt, Working(model, parameters), keys, family=family)


def _parameter_key(model: EventModel, parameter: Quantity) -> Key:
    """One that needs rounding may be as far off as three digits: 11.09 is as good as 11.1."""
    x = model.value(parameter)
    limit = FALSE if x == rounded(x, 6) else Fraction(10) ** (magnitude(x) - 2) / 2
    by_spread = limit_for(model, parameter) if isinstance(parameter, Feature) else None
    return Key(x, "number", parameter, limit=min(limit, by_spread or limit))


def _formula_part(scope: EventScope, answer: Query, prompt: Prompt) -> FormulaPart:
    model, (target, given) = scope.model, scope.subject(answer)
    if not isinstance(target, str):
        raise NotationError("this density is of a formula; give that a name under `variables`")
    density = model.density_formula(target, given)
    variable = target.removeprefix(NEXT)
    # Where the data cuts a density off, finding that is part of the work.
    span = _span(variable, *density.ends) if density.fills_its_range else "wherever it is not 0"
    working = Working(model, density.needs)
    prompt = prompt._replace(kind="formula", variable=variable, span=span)
    return FormulaPart(prompt, working, (), answer=answer, density=density)


def _span(variable: str, low: object, high: object) -> str:
    first, last = ("" if end in (inf, -inf) else value_text(end) for end in (low, high))  # type: ignore[arg-type]
    if first and last:
        return f"for {variable} from {first} to {last}"
    if first or last:
        return f"for {variable} above {first}" if first else f"for {variable} below {last}"
    return f"for every {variable}"
