"""The probability tree."""

from tutor.engine.events import Event
from tutor.engine.model import opposite
from tutor.engine.quantities import belief, likelihood, numerator
from tutor.messages import HIDDEN, Picture, Tree, spoken
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.subject import Subject, branches


def tree(writer: Writer, subject: Subject) -> Picture:
    model, names, (_, data, earlier) = writer.model, writer.names, subject
    other = opposite(writer.model, Event(None, data))
    results = [data, *([other.data] if other else [])]
    limbs, said = [], []
    for rows in branches(writer.model, subject):
        start, leaves = writer.cell(belief(rows, earlier)), []
        for result in results:
            chance = likelihood(model, result, rows, earlier)
            writer.working.value(numerator(rows, result, earlier))  # refuses a bare Bayes factor
            veiled = writer.hides(likelihood(model, data, rows, earlier))
            step = HIDDEN if veiled else writer.cell(chance)
            path = HIDDEN if veiled else writer.cell(numerator(rows, result, earlier))
            leaves.append(Tree(names.data(result), (), result == data, step, path))
            if result == data:
                said.append(
                    f'The branch "{names.hypotheses(rows)}" has probability {start}; from there '
                    f'"{names.data(data)}" has {step}, so that path has {path}.'
                )
        limbs.append(Tree(names.hypotheses(rows), tuple(leaves), chance=start))
    root = f'after "{names.data(earlier)}"' if earlier else "start"
    title = "The probability tree: multiply along a path, add across paths"
    return Picture(title, Tree(root, tuple(limbs)), spoken(said))
