"""The variables of a model, with an arrow from each to those that use it."""

from tutor.bank.condition_phrases import ConditionNames
from tutor.engine.event_model import EventModel
from tutor.engine.expressions import free
from tutor.engine.measures import Sample, variables_in
from tutor.english import listed, plural
from tutor.errors import Unanswerable
from tutor.messages import Graph, Picture, Vertex
from tutor.teaching.explaining.writer import Writer
from tutor.teaching.pictures.topic import InQuestion, asked_of, mentioned_in, with_ancestors

MOST_VERTICES = 16


def has_a_web(model: EventModel) -> bool:
    """Whether there is more to it than one cause and its effects."""
    return len(frozenset[str]().union(*map(free, model.definitions.values()))) > 1


def network(writer: Writer) -> Picture:
    model, asked = writer.events, asked_of(writer)
    involved = asked.variables | mentioned_in(asked.given)
    names = with_ancestors(model, [*model.names, *involved])
    is_whole = len(names) <= MOST_VERTICES
    names = names if is_whole else with_ancestors(model, involved)
    if not model.definitions or not 1 < len(names) <= MOST_VERTICES:
        raise Unanswerable("no network to draw")
    vertices = tuple(_vertex(writer, name, names, asked) for name in names)
    what = "The network" if is_whole else "The part of the network that matters here"
    title = f"{what}: an arrow runs to each variable from those it depends on"
    return Picture(title, Graph(vertices), " ".join(map(_said, vertices)))


def _vertex(writer: Writer, name: str, names: list[str], asked: InQuestion) -> Vertex:
    model, words = writer.events, ConditionNames(writer.names)
    parents = tuple(other for other in names if other in free(model.definitions[name]))
    about = [c for c in model.ordered(asked.given) if name in variables_in(c)]
    plain = frozenset(c for c in about if not isinstance(c, Sample))
    seen = [words.name(plain)] if plain else []
    seen += [plural(c.size, "draw") for c in about if isinstance(c, Sample)]
    note = f"given: {', '.join(seen)}" if seen else ""
    if name in asked.variables:
        return Vertex(name, parents, "asked", f"asked; {note}" if note else "asked")
    return Vertex(name, parents, "observed" if note else "open", note)


def _said(vertex: Vertex) -> str:
    parents = listed([f'"{name}"' for name in vertex.parents]) if vertex.parents else "no other"
    return f'"{vertex.name}" depends on {parents}' + (f" ({vertex.note})." if vertex.note else ".")
