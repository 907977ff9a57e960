"""Reading an export back, and marking typed answers by the rules that each LMS follows."""

import html
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from html.parser import HTMLParser
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from support import tutor

QTI = {"": "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"}
GAP = re.compile(r"\{(\d+):(NUMERICAL|MCV|MULTIRESPONSE):(.*?)(?<!\\)\}", re.S)
SUFFIXES = {"moodle": "xml", "canvas": "zip", "worksheet": "html"}


def export(folder, target, *args):
    """The file, and what was printed with its lines joined."""
    out = folder / f"out.{SUFFIXES[target]}"
    result = tutor("export", target, *args, "--out", out)
    assert result.exit_code == 0, result.output
    return out, result.output


class Shown(HTMLParser):
    """What a browser makes of some HTML."""

    def __init__(self, page):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(re.sub(r"<style>.*?</style>", "", page, flags=re.S))
        self.close()

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def as_told(wording, x):
    """What a student types who does what the wording says."""
    if "away from 1" in wording:
        x = 1 - x
    if told := re.search(r"(multiply|divide) (?:that|your answer) by (10\^\d+|[\d,]+)", wording):
        factor = 10 ** int(told[2][3:]) if "^" in told[2] else int(told[2].replace(",", ""))
        x = x * factor if told[1] == "multiply" else x / factor
    return x


def slack(answer):
    return 1e-14 * max(1, abs(float(answer)))


class Box(NamedTuple):
    weight: float
    answers: list  # of (text, tolerance, credit, feedback)
    wording: str = ""

    def match(self, x):
        typed = float(min(as_told(self.wording, Fraction(x)), 10**300))
        for text, tolerance, credit, feedback in self.answers:
            if text == "*" or abs(typed - float(text)) <= float(tolerance) + slack(text):
                return credit, feedback
        return 0, ""

    def passes(self, x):
        return self.match(x)[0] == 100


class MoodleQuestion(NamedTuple):
    category: str
    name: str
    kind: str
    text: str
    solution: str
    boxes: list
    hints: list


def pieces(file):
    return [file, *sorted(file.parent.glob(f"{file.stem}-*-of-*.xml"))]


def read_moodle(file):
    questions, category = [], ""
    for node in (node for piece in pieces(file) for node in ElementTree.parse(piece).getroot()):
        if (kind := node.get("type")) == "category":
            category = node.findtext("category/text")
            continue
        text = node.findtext("questiontext/text")
        answers = [
            (
                a.findtext("text"),
                a.findtext("tolerance"),
                float(a.get("fraction")),
                a.findtext("feedback/text"),
            )
            for a in node.findall("answer")
        ]
        boxes = [Box(float(node.findtext("defaultgrade")), answers, text)]
        if kind == "cloze":
            boxes = [_cloze_box(gap, text[gap.end() :]) for gap in GAP.finditer(text)]
        name, solution = node.findtext("name/text"), node.findtext("generalfeedback/text")
        hints = [hint.findtext("text") for hint in node.findall("hint")]
        text = GAP.sub("", text)
        questions.append(MoodleQuestion(category, name, kind, text, solution, boxes, hints))
    return questions


def _cloze_box(gap, after):
    answers = []
    for alternative in gap[3].split("~"):
        credit, *rest = re.fullmatch(r"(=|%-?\d+%)(.+?)(?:(?<!\\)#(.*))?", alternative).groups("")
        text, feedback = (html.unescape(piece).replace("\\#", "#") for piece in rest)
        text, tolerance = text.split(":") if gap[2] == "NUMERICAL" else (text, None)
        answers.append((text, tolerance, 100 if credit == "=" else int(credit[1:-1]), feedback))
    beside = re.match(r" <span>.*?</span>", after)
    return Box(int(gap[1]), answers, beside[0] if beside else "")


class CanvasItem(NamedTuple):
    title: str
    text: str
    ranges: list
    choices: list  # of (text, is right, feedback)
    solution: str

    def passes(self, x):
        x = as_told(self.text, Fraction(x))
        with localcontext(prec=999):
            typed = (Decimal(x.numerator) / x.denominator).quantize(Decimal("1e-4"), ROUND_HALF_UP)
        return any(low <= typed <= high for low, high in self.ranges)


class CanvasGroup(NamedTuple):
    title: str
    points: float
    items: list


def quiz_xml(file):
    with ZipFile(file) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        names = [node.get("href") for node in manifest.iterfind(".//{*}file")]
        quiz, _settings = (ElementTree.fromstring(archive.read(name)) for name in names)
    return quiz


def read_canvas(file):
    return [
        CanvasGroup(
            section.get("title"),
            float(section.findtext(".//points_per_item", namespaces=QTI)),
            [_canvas_item(item) for item in section.iterfind("item", QTI)],
        )
        for section in quiz_xml(file).iterfind("assessment/section/section", QTI)
    ]


def _canvas_item(item):
    def text(node, path):
        return node.findtext(path, namespaces=QTI)

    def feedback(name):
        return text(item, f"itemfeedback[@ident='{name}_fb']//mattext")

    scoring = item.findall(".//respcondition[setvar]/conditionvar", QTI)
    right = [text(condition, "varequal") for condition in scoring]
    right += [tick.text for each in scoring for tick in each.iterfind("and/varequal", QTI)]
    choices = [
        (text(label, ".//mattext"), label.get("ident") in right, feedback(label.get("ident")))
        for label in item.iterfind(".//render_choice/response_label", QTI)
    ]
    ranges = [
        (Decimal(text(c, "vargte")), Decimal(text(c, "varlte"))) for c in scoring if not choices
    ]
    stem = text(item, "presentation/material/mattext")
    return CanvasItem(item.get("title"), stem, ranges, choices, feedback("general"))
