"""The wording of a part away from the tutor: every part is in view, and nobody can ask back."""

from collections.abc import Sequence

from tutor.bank.prompt import Prompt
from tutor.bank.question import Part, Question, TablePart
from tutor.bank.quoted_answers import side_by_side
from tutor.bank.template import Template
from tutor.engine.events import coefficient
from tutor.engine.layouts import Cases
from tutor.engine.measures import Sample
from tutor.export.ranges import Ranges, Scale
from tutor.export.selection import Notes, part_name
from tutor.notation.display import rounded
from tutor.notation.typed import Form

SELECT_ALL = "Select every choice that is right."
_ANY_ORDER = (
    "Each likelihood is the probability of these counts in any order, so include the number of "
    "orders (the binomial coefficient)."
)
_ONE_ORDER = (
    "Each likelihood is the probability of these results in this one order, with no binomial "
    "coefficient."
)
_FORMS = {
    "probability": "probabilities as decimals, not as fractions or percentages",
    "odds": "the odds as one decimal number, for ÷ against (3:8 is 0.375)",
    "number": "a decimal number, not a fraction or a percentage",
}


def prompts(template: Template, question: Question, notes: Notes) -> Sequence[Prompt]:
    shown = side_by_side(template, question)
    for index in shown.changed:
        notes.add(
            "Parts in which a quoted answer is replaced by its name", part_name(question, index)
        )
    return shown.prompts


def which_likelihood(part: Part) -> str:
    """Our marker takes a table with or without the binomial coefficient; a range takes one."""
    if not isinstance(part, TablePart) or "likelihood" not in part.update.titles:
        return ""
    if isinstance(update := part.update, Cases):
        return _ANY_ORDER if update.orders > 1 else _of_samples(update)
    if coefficient(update.data) > 1:
        return _ANY_ORDER
    is_mixed = len(set(update.data)) > len({observation.test for observation in update.data})
    return _ONE_ORDER if is_mixed else ""


def _of_samples(table: Cases) -> str:
    samples = [condition for condition in table.data if isinstance(condition, Sample)]
    if table.cell("likelihood", 0).is_density:
        of = "" if all(sample.values for sample in samples) else " of the data's summary"
        return f"Each likelihood is the density{of}, with all its constants."
    if not all(sample.values for sample in samples):
        return "Each likelihood is the probability of the total."
    return _ONE_ORDER if any(len(set(sample.values)) > 1 for sample in samples) else ""


def what_to_type(form: Form, digits: int) -> str:
    """An LMS reads 1/3 as 1, and 16% as 16."""
    if form == "count":
        return "Type a whole number."
    certain = ", and type 0 or 1 only if it is exact" if form == "probability" else ""
    return f"Type {_FORMS[form]}. Keep at least {digits} significant digits{certain}."


def digits_for(found: Ranges) -> int:
    """Three, unless the author's tolerance needs more."""
    key = found.key
    if key.tolerance is None:
        return 3
    return next((n for n in range(3, 15) if found.accepts(rounded(key.value, n))), 15)


def how_to_scale(scale: Scale) -> str:
    size = abs(scale.power)
    factor = f"{10**size:,}" if size <= 9 else f"10^{size}"
    steps = ["take your answer away from 1"] if scale.opposite else []
    if scale.power:
        verb = "multiply" if scale.power > 0 else "divide"
        steps.append(f"{verb} {'that' if steps else 'your answer'} by {factor}")
    return f"Before you type, {' and '.join(steps)}." if steps else ""
