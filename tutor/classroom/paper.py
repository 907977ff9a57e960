"""The paper: every variant as a student sees it, and which of them an ID gets. It has no key."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from hashlib import sha256
from math import comb
from pathlib import Path
from typing import Any, NamedTuple, NotRequired

from typing_extensions import TypedDict

from tutor.bank.files import read_bytes
from tutor.bank.prompt import LETTERS, Blanks, Kind, Prompt
from tutor.classroom.formats import read_json
from tutor.classroom.ids import gist, identity
from tutor.classroom.paper_markup import restore_markup
from tutor.errors import TutorError
from tutor.notation.display import decimal
from tutor.notation.typed import Form

MOST_STATES = 500  # picks from many overlapping pools would otherwise take for ever to count
_POINTS = re.compile(r"[0-9]{1,2000}(?:/[1-9][0-9]{0,2000})?")


class ColumnData(TypedDict):
    title: str
    rows: list[str]


class PartData(TypedDict):
    ask: str
    kind: Kind
    form: Form
    choices: NotRequired[list[str]]
    sheet: NotRequired[list[ColumnData]]
    precision: NotRequired[str]
    unnamed: NotRequired[str]
    variable: NotRequired[str]
    span: NotRequired[str]


class VariantData(TypedDict):
    story: str
    parts: list[PartData]
    rich: NotRequired[dict[str, Any]]  # see `paper_markup`


class SlotData(TypedDict):
    pick: int
    pool: list[int]  # places in `questions`
    points: list[str]  # of each of those


class PaperData(TypedDict):
    format: str
    version: int
    title: str
    edition: str  # tells two settings of one quiz apart
    digest: str
    slots: list[SlotData]
    questions: list[list[VariantData]]
    images: NotRequired[dict[str, str]]


class Dealt(NamedTuple):
    """One question on one student's paper."""

    question: int
    variant: int
    points: str


class Paper(NamedTuple):
    data: PaperData

    @property
    def title(self) -> str:
        return self.data["title"]

    @property
    def digest(self) -> str:
        return self.data["digest"]

    @property
    def version(self) -> int:
        return self.data["version"]

    def variant(self, dealt: Dealt) -> VariantData:
        return self.data["questions"][dealt.question][dealt.variant]

    def deal(self, student: str) -> list[Dealt]:
        """Part of the format: grading repeats this, perhaps in a later release."""
        label = f"{self.digest}/{identity(student) if self.version == 1 else gist(student)}"

        def lot(purpose: str) -> int:
            return int.from_bytes(sha256(f"{label}/{purpose}".encode()).digest())

        hand: dict[int, Dealt] = {}
        for i, slot in enumerate(self.data["slots"]):
            worths = dict(zip(slot["pool"], slot["points"], strict=True))
            lots = sorted((lot(f"slot {i} {q}"), q) for q in worths if q not in hand)
            picked = {q for _, q in lots[: slot["pick"]]}
            for q in filter(picked.__contains__, worths):
                variant = lot(f"variant {q}") % len(self.data["questions"][q])
                hand[q] = Dealt(q, variant, worths[q])
        return list(hand.values())

    def distinct(self) -> tuple[int, bool]:
        """How many different papers can be dealt, and whether that is all of them or a floor."""
        picks: dict[frozenset[int], int] = {}  # slots with one pool are counted as one
        orders = 1
        for slot in self.data["slots"]:
            pool = frozenset(slot["pool"])
            picks[pool] = picks.get(pool, 0) + slot["pick"]
            orders *= comb(picks[pool], slot["pick"])
        pools, is_all = list(picks), True
        ways = Counter({tuple(picks.values()): 1})  # by picks still to make
        for q, variants in enumerate(self.data["questions"]):
            homes = [i for i, pool in enumerate(pools) if q in pool]
            for left, count in list(ways.items()):
                for i in filter(left.__getitem__, homes):
                    ways[*left[:i], left[i] - 1, *left[i + 1 :]] += count * len(variants)
            closed = [i for i in homes if q == max(pools[i])]
            kept = sorted((left for left in ways if not any(left[i] for i in closed)), key=sum)
            is_all = is_all and len(kept) <= MOST_STATES
            ways = Counter({left: ways[left] for left in kept[:MOST_STATES]})
        return max(ways.total() * orders, 1), is_all

    def to_bytes(self) -> bytes:
        return json.dumps(self.data, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def points(x: Fraction) -> str:
    """To four decimals at most, as gradebooks take them."""
    return str(x.numerator) if x.denominator == 1 else decimal(round(x, 4), 12)


def digest_of(data: Mapping[str, Any]) -> str:
    """Of the content, so that saving the file with other line ends changes nothing."""
    content = {key: value for key, value in data.items() if key != "digest"}
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def read_paper(file: Path, image_folder: Path | None = None) -> Paper:
    """`image_folder` is where the caller will put the paper's images for its reader."""
    content = read_bytes(file)
    try:
        data: PaperData = read_json(content, "paper", PaperData)
        if digest_of(data) != data["digest"]:
            raise TutorError("this paper has been changed, so it could not be marked")
        if not (_can_be_dealt(data) and restore_markup(data, image_folder)):
            raise TutorError("this paper is damaged")
    except TutorError as error:
        raise TutorError(f"{file}: {error}; use the paper.json from your instructor") from None
    return Paper(data)


def _can_be_dealt(data: PaperData) -> bool:
    """Anyone can work out a digest, so it does not vouch for what is inside."""
    questions = data["questions"]
    parts = [part for variants in questions for v in variants for part in v["parts"]]
    return (
        bool(data["slots"])
        and all(variants and all(v["parts"] for v in variants) for variants in questions)
        and all(map(_can_be_asked, parts))
        and all(
            0 < slot["pick"] <= len(slot["pool"]) == len(slot["points"])
            and all(0 <= q < len(questions) for q in slot["pool"])
            and all(_POINTS.fullmatch(worth) for worth in slot["points"])
            for slot in data["slots"]
        )
    )


def _can_be_asked(part: PartData) -> bool:
    choices, sheet = part.get("choices", []), part.get("sheet", [])
    return (
        len(choices) <= len(LETTERS)
        and bool(choices) == (part["kind"] in ("choice", "selection"))
        and bool(sheet) == (part["kind"] in ("table", "interval", "distribution"))
        and bool(part.get("variable")) == (part["kind"] == "formula")
        and all(column["rows"] for column in sheet)
    )


def part_data(prompt: Prompt) -> PartData:
    data: PartData = {"ask": prompt.ask, "kind": prompt.kind, "form": prompt.form}
    if prompt.choices:
        data["choices"] = list(prompt.choices)
    if prompt.sheet:
        data["sheet"] = [{"title": title, "rows": list(rows)} for title, rows in prompt.sheet]
    if prompt.precision:
        data["precision"] = prompt.precision
    if prompt.unnamed:
        data["unnamed"] = prompt.unnamed
    if prompt.variable:
        data["variable"], data["span"] = prompt.variable, prompt.span
    return data


def prompt_of(data: PartData) -> Prompt:
    sheet = tuple(Blanks(c["title"], tuple(c["rows"])) for c in data.get("sheet", []))
    return Prompt(
        data["ask"],
        data["kind"],
        data["form"],
        tuple(data.get("choices", [])),
        sheet,
        data.get("precision", ""),
        data.get("unnamed", ""),
        data.get("variable", ""),
        data.get("span", ""),
    )
