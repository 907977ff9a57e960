"""QTI 1.2, in the dialect that Canvas itself exports."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from hashlib import sha256
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from tutor.characters import controls_spelt_out
from tutor.export.markup import with_formulas, with_image_links

LONGEST_TITLE = 200
_IMAGES = "%24IMS-CC-FILEBASE%24/images"
_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_SCORE = '<setvar action="Set" varname="SCORE">100</setvar>'
_OUTCOMES = (
    '<outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>'
)
_BOX = (
    '<response_str ident="response1" rcardinality="Single"><render_fib fibtype="Decimal">'
    '<response_label ident="answer1"/></render_fib></response_str>'
)


class Option(NamedTuple):
    text: str
    correct: bool
    feedback: str


class QtiItem(NamedTuple):
    """All its text is HTML. It has ranges or options."""

    stem: str
    solution: str
    ranges: Sequence[tuple[str, str]] = ()
    options: Sequence[Option] = ()
    takes_several: bool = False


class Group(NamedTuple):
    """Each student gets one of the items, which come with their titles."""

    title: str
    points: Fraction
    items: list[tuple[str, QtiItem]]


def package(title: str, groups: Sequence[Group]) -> dict[str, str | bytes]:
    # Canvas overwrites whatever an earlier import gave the same identifier, so only the same
    # content may have it.
    digest = sha256(controls_spelt_out(title).encode())
    for group in groups:
        for _, item in group.items:
            digest.update(f"{item.stem}{item.ranges}{item.options}".encode())
        digest.update(str(group.points).encode())
    id, title = f"q{digest.hexdigest()[:24]}", _title(title)
    sections = "".join(_section(group, f"{id}g{n}") for n, group in enumerate(groups, 1))
    points = _points(sum((group.points for group in groups), Fraction()))
    images = {
        f"images/{name}": content
        for group in groups
        for _, item in group.items
        for html in (item.stem, item.solution, *(o.text + o.feedback for o in item.options))
        for name, content in with_image_links(html, _IMAGES)[1].items()
    }
    return {
        "imsmanifest.xml": _manifest(id, images),
        f"{id}/{id}.xml": (
            f'{_XML}<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">\n'
            f'<assessment ident="{id}" title="{title}">'
            f"<qtimetadata>{_field('cc_maxattempts', '1')}</qtimetadata>\n"
            f'<section ident="root_section">\n{sections}</section></assessment></questestinterop>\n'
        ),
        f"{id}/assessment_meta.xml": (
            f'{_XML}<quiz identifier="{id}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">'
            f"<title>{title}</title><description></description>"
            "<shuffle_answers>false</shuffle_answers><quiz_type>assignment</quiz_type>"
            f"<points_possible>{points}</points_possible><allowed_attempts>1</allowed_attempts>"
            "<available>false</available></quiz>\n"
        ),
        **images,
    }


def as_canvas_has_it(html: str) -> str:
    """With formulas as its equation editor writes them, and images as files of the package."""
    return with_image_links(with_formulas(html, _equation), _IMAGES)[0]


def _equation(latex: str, is_display: bool) -> str:
    latex = rf"\displaystyle {latex}" if is_display else latex
    address, shown = quote(quote(latex, safe=""), safe=""), escape(latex)
    image = (
        f'<img class="equation_image" title="{shown}" src="/equation_images/{address}?scale=1" '
        f'alt="LaTeX: {shown}" data-equation-content="{shown}">'
    )
    return f'<div style="text-align:center">{image}</div>' if is_display else image


def _manifest(id: str, images: Iterable[str]) -> str:
    resources = "".join(
        f'<resource identifier="{id}i{n}" type="webcontent" href="{name}">'
        f'<file href="{name}"/></resource>\n'
        for n, name in enumerate(images, 1)
    )
    return (
        f'{_XML}<manifest identifier="{id}m"'
        ' xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">\n'
        "<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>\n"
        f'<organizations/>\n<resources>\n<resource identifier="{id}" type="imsqti_xmlv1p2">'
        f'<file href="{id}/{id}.xml"/><dependency identifierref="{id}d"/></resource>\n'
        f'<resource identifier="{id}d" href="{id}/assessment_meta.xml"'
        ' type="associatedcontent/imscc_xmlv1p1/learning-application-resource">'
        f'<file href="{id}/assessment_meta.xml"/></resource>\n'
        f"{resources}</resources>\n</manifest>\n"
    )


def _section(group: Group, id: str) -> str:
    points = _points(group.points)
    items = "".join(
        _item(item, f"{id}v{n}", title, points) for n, (title, item) in enumerate(group.items, 1)
    )
    return (
        f'<section ident="{id}" title="{_title(group.title)}"><selection_ordering><selection>'
        "<selection_number>1</selection_number><selection_extension>"
        f"<points_per_item>{points}</points_per_item></selection_extension></selection>"
        f"</selection_ordering>\n{items}</section>\n"
    )


def _item(item: QtiItem, id: str, title: str, points: str) -> str:
    kind, response = "numerical_question", _BOX
    feedback = [("<other/>", "general_fb", item.solution)]
    right = [
        f'<vargte respident="response1">{low}</vargte><varlte respident="response1">{high}</varlte>'
        for low, high in item.ranges
    ]
    if item.options:
        labels, every = "", ""
        for n, option in enumerate(item.options, 1001):
            chosen = f'<varequal respident="response1">{n}</varequal>'
            labels += f'<response_label ident="{n}">{_material(option.text)}</response_label>'
            every += chosen if option.correct else f"<not>{chosen}</not>"
            if option.feedback:
                feedback.append((chosen, f"{n}_fb", option.feedback))
            if option.correct:
                right.append(chosen)
        kind, how_many = "multiple_choice_question", "Single"
        if item.takes_several:
            kind, how_many, right = "multiple_answers_question", "Multiple", [f"<and>{every}</and>"]
        response = (
            f'<response_lid ident="response1" rcardinality="{how_many}">'
            f"<render_choice>{labels}</render_choice></response_lid>"
        )
    # The last condition that names a choice sets its weight, so scores follow feedback.
    conditions = "".join(
        f'<respcondition continue="Yes"><conditionvar>{condition}</conditionvar>'
        f'<displayfeedback feedbacktype="Response" linkrefid="{name}"/></respcondition>'
        for condition, name, _ in feedback
    ) + "".join(
        f'<respcondition continue="No"><conditionvar>{c}</conditionvar>{_SCORE}</respcondition>'
        for c in right
    )
    replies = "".join(
        f'<itemfeedback ident="{name}"><flow_mat>{_reply(html)}</flow_mat></itemfeedback>'
        for _, name, html in feedback
    )
    return (
        f'<item ident="{id}" title="{_title(title)}"><itemmetadata><qtimetadata>'
        f"{_field('question_type', kind)}{_field('points_possible', points)}"
        f"</qtimetadata></itemmetadata><presentation>{_material(item.stem)}{response}"
        f"</presentation><resprocessing>{_OUTCOMES}{conditions}</resprocessing>{replies}</item>\n"
    )


def _reply(html: str) -> str:
    """Canvas strips a wrapper that has no attribute, and escapes again what then has no tag."""
    return _material(f'<div class="feedback">{html}</div>')


def _material(html: str) -> str:
    content = escape(as_canvas_has_it(html), quote=False)
    return f'<material><mattext texttype="text/html">{content}</mattext></material>'


def _field(label: str, entry: str) -> str:
    return (
        f"<qtimetadatafield><fieldlabel>{label}</fieldlabel>"
        f"<fieldentry>{entry}</fieldentry></qtimetadatafield>"
    )


def _title(words: str) -> str:
    return escape(controls_spelt_out(words)[:LONGEST_TITLE])


def _points(points: Fraction) -> str:
    return f"{float(points):.6f}".rstrip("0").rstrip(".")
