"""What a bank file may hold. pydantic checks files against it, and `schema` prints it.

Importing pydantic is slow, so other modules import this one lazily or for types alone.
"""

from typing import Annotated, Literal, Required

from pydantic import ConfigDict, Discriminator, Field, Tag, WithJsonSchema, with_config
from typing_extensions import TypedDict

STRICT = ConfigDict(extra="forbid")
# An editor sees 0.5 and No as a number and a boolean, where the reader sees text.
Text = Annotated[
    str, Field(pattern=r"\S"), WithJsonSchema({"type": ["string", "number", "boolean", "null"]})
]
SOME = Field(min_length=1)


def _shape(value: object) -> str:
    return (
        "<mapping>"
        if isinstance(value, dict)
        else "<list>"
        if isinstance(value, list)
        else "<text>"
    )


BY_SHAPE = Discriminator(_shape)
OneText = Annotated[Text, Tag("<text>")]
Texts = Annotated[list[Text], SOME, Tag("<list>")]
Cells = Annotated[dict[str, Text], SOME, Tag("<mapping>")]
TextOrTexts = Annotated[OneText | Texts, BY_SHAPE]
Row = Annotated[OneText | Cells, BY_SHAPE]
Table = Annotated[dict[str, Row], SOME]


def about(description: str) -> object:
    return Field(description=description)


RangeSpec = TypedDict(
    "RangeSpec",
    {
        "from": Text,
        "to": Text,
        "step": Annotated[Text, about("1 unless given.")],
        "first": Annotated[Text, about("The value in the question as written; else `from`.")],
        "words": Annotated[list[Text], SOME, about("Words that could be taken for arithmetic.")],
    },
    total=False,
)
with_config(STRICT)(RangeSpec)
Range = Annotated[RangeSpec, Tag("<mapping>")]
Numbers = Annotated[
    dict[str, Annotated[Texts | Range, BY_SHAPE]], Field(min_length=1, max_length=1)
]
ValueSpec = Annotated[OneText | Annotated[list[Row], SOME, Tag("<list>")] | Range, BY_SHAPE]

# A table, a range or a density; or `when:`, with conditions and any of those.
_Plain = Annotated[OneText | Texts | Cells, BY_SHAPE]
_ByCases = Annotated[dict[str, _Plain], SOME, Tag("<mapping>")]
_Entries = Annotated[dict[str, Annotated[OneText | _ByCases, BY_SHAPE]], SOME, Tag("<mapping>")]
VariableSpec = Annotated[OneText | Texts | _Entries, BY_SHAPE]
_Observed = Annotated[dict[str, _Plain], SOME, Tag("<mapping>")]


@with_config(STRICT)
class ModelSpec(TypedDict, total=False):
    variables: Annotated[
        dict[str, VariableSpec], SOME, about("In order; each may use `values` and those above it.")
    ]
    events: Annotated[Texts, about("Up to four, for `facts` to be about: `[A, B]`.")]
    facts: Annotated[Texts, about("Such as `P(A or B) = 0.58`, or `independent(A, B)`.")]
    hypotheses: Annotated[Numbers, about("Hypotheses that are numbers: `sides: [4, 6, 8]`.")]
    prior: Annotated[
        OneText | Texts | Cells,
        BY_SHAPE,
        about("Adds up to 1; one may be `rest`. A list, or `uniform`, means equally likely."),
    ]
    weights: Annotated[Row, about("In place of `prior`: counts or proportions, to be scaled.")]
    then: Annotated[
        dict[str, Annotated[Texts | Cells, BY_SHAPE]],
        about("A second stage: for each hypothesis, what is picked next."),
    ]
    outcomes: Annotated[Numbers, about("Outcomes that are numbers: `roll: {from: 1, to: 6}`.")]
    likelihood: Annotated[Table, about("For each outcome, its chance under each hypothesis.")]
    tests: Annotated[dict[str, Table], about("Several likelihood tables, by name.")]
    without_replacement: Annotated[Table, about("For each kind, how many each hypothesis holds.")]
    factors: Annotated[
        dict[str, Text], about("Bayes factors, for the first hypothesis against the second.")
    ]
    total: Annotated[dict[str, Text], about("An outcome's total, in place of one likelihood.")]
    joint: Annotated[Table, about("Joint probabilities, by outcome.")]
    counts: Annotated[Table, about("Counts, by outcome.")]
    losses: Annotated[Table, about("For each action, its loss under each hypothesis.")]


LabelSpec = TypedDict(
    "LabelSpec",
    {
        "is": Annotated[Text, about("A clause: the patient is sick.")],
        "who": Annotated[Text, about("A plural: sick people.")],
        "does": Annotated[Text, about("What that plural does: test positive.")],
        "name": Annotated[Text, about("A short name for tables and pictures.")],
    },
    total=False,
)
with_config(STRICT)(LabelSpec)


@with_config(STRICT)
class ChoiceSpec(TypedDict, total=False):
    text: Required[Text]
    correct: Annotated[Text, about("true, false or a comparison.")]
    feedback: Annotated[Text, about("Said to a student who picks this.")]


@with_config(STRICT)
class MistakeSpec(TypedDict, total=False):
    id: Required[Text]
    answer: Required[Annotated[Text, about("What a student with this mistake would get.")]]
    feedback: Required[Text]


@with_config(STRICT)
class StepSpec(TypedDict):
    ask: Text
    answer: Text


@with_config(STRICT)
class ToleranceSpec(TypedDict, total=False):
    relative: Text
    absolute: Text


PartSpec = TypedDict(
    "PartSpec",
    {
        "ask": Required[Text],
        "answer": Annotated[Text, about("A query such as P(sick | positive), or arithmetic.")],
        "as": Literal["probability", "odds", "number", "count"],
        "choices": list[Annotated[OneText | Annotated[ChoiceSpec, Tag("<mapping>")], BY_SHAPE]],
        "select": Annotated[Literal["one", "all"], about("`all` asks for every right choice.")],
        "shuffle": Annotated[
            Text, about("true gives each student the choices in their own order.")
        ],
        "table": Annotated[Text, about("The data whose update table the student fills in.")],
        "expect": Annotated[TextOrTexts, about("Your own answer, which `check` marks.")],
        "hints": TextOrTexts,
        "steps": Annotated[list[StepSpec], about("Small questions that lead up to the answer.")],
        "explanation": Text,
        "method": Annotated[
            Literal["derived", "own"], about("`own` shows only your hints and explanation.")
        ],
        "skills": Annotated[TextOrTexts, about("What it practises, beside its working's rules.")],
        "guess": Annotated[Text, about("true has practice ask for a free guess first.")],
        "points": Text,
        "tolerance": Annotated[ToleranceSpec, about("Replaces the usual marking bands.")],
        "mistakes": Annotated[list[MistakeSpec], about("Slips that the model cannot derive.")],
        "allow": Annotated[TextOrTexts, about("Ids of mistakes that may match the key here.")],
    },
    total=False,
)
with_config(STRICT)(PartSpec)


@with_config(STRICT)
class QuestionSpec(TypedDict, total=False):
    id: Required[Text]
    kind: Literal["board", "concept"]
    topic: Text
    story: Annotated[Text, about("Shows values as {name} or {name:%}.")]
    source: Text
    skills: Annotated[TextOrTexts, about("Skills that each of its parts practises.")]
    values: Annotated[dict[str, ValueSpec], about("The first of each is the question as written.")]
    require: Annotated[TextOrTexts, about("Comparisons that every variant meets.")]
    model: ModelSpec
    data: Annotated[
        dict[str, Annotated[OneText | Texts | _Observed, BY_SHAPE]],
        about("Named data: counts in any order, a list in order, or variables' values."),
    ]
    labels: Annotated[
        dict[str, Annotated[OneText | Annotated[LabelSpec, Tag("<mapping>")], BY_SHAPE]],
        about("The story's words for the model's names."),
    ]
    parts: Required[Annotated[list[PartSpec], SOME]]


@with_config(STRICT)
class TopicSpec(TypedDict, total=False):
    title: Text
    lesson: Annotated[Text, about("One screen that opens the topic.")]
    warm_up: Annotated[
        Literal["true", "false"],
        WithJsonSchema({"type": "boolean"}),
        about("true lets a good first answer put off the rest."),
    ]


@with_config(STRICT)
class BankSpec(TypedDict, total=False):
    id: Annotated[Text, about("The bank's identity in a student's history; else its title.")]
    title: Text
    topics: dict[str, TopicSpec]
    glossary: Annotated[dict[str, Text], about("Terms, with other names after commas.")]
    questions: list[QuestionSpec]
