"""The instructor's report on a class, and each student's page of feedback."""

from collections.abc import Iterator, Sequence
from functools import cache
from statistics import fmean, median, pstdev

from markupsafe import Markup

from tutor.characters import on_one_line
from tutor.classroom.grading import feedback
from tutor.classroom.grading.analysis import class_mistakes, histogram, question_reports
from tutor.classroom.grading.scoring import Result, Scored, out_of
from tutor.classroom.grading.whole_class import Graded
from tutor.classroom.ids import file_stem
from tutor.classroom.paper import points
from tutor.classroom.results.unrecorded import PAGE_MARKER
from tutor.classroom.setting.key import AnswerKey
from tutor.classroom.setting.rebuilding import Variant
from tutor.english import plural
from tutor.export.pages.rendering import messages_html, prose_html, render_page, share_text
from tutor.long_jobs import counted

_VERDICTS = ("correct", "follow-through", "close", "wrong", "blank")


def pages(key: AnswerKey, graded: Graded) -> Iterator[tuple[str, bytes]]:
    """The report and the students' pages, one at a time, each with its name in the folder."""
    yield "report.html", report_page(key, graded).encode()
    writer = FeedbackPages(key.paper.title)
    for student in counted(graded.results, "Pages"):
        yield f"feedback/{file_stem(student)}.html", writer.page(graded.results[student]).encode()


def report_page(key: AnswerKey, graded: Graded) -> str:
    results = [result for result in graded.results.values() if result.possible]
    own = [r for student, r in graded.results.items() if student not in graded.borrowers]
    order = [question.id for question in key.questions]
    questions = question_reports(graded.results, order, graded.borrowers)
    return render_page(
        "report.html",
        title=key.paper.title,
        students=len(results),
        figures=_figures(results),
        bins=histogram(results),
        mistakes=class_mistakes(own),
        questions=questions,
        parts=[part for question in questions for part in question.parts],
        serious=sum(trouble.is_serious for trouble in graded.troubles),
        borrowers=len(graded.borrowers),
        verdicts=_VERDICTS,
        percent=share_text,
        plural=plural,
    )


def _figures(results: Sequence[Result]) -> dict[str, str]:
    if not results:
        return {}
    shares = [result.share for result in results]
    low, high = min(r.possible for r in results), max(r.possible for r in results)
    return {
        "students": f"{len(results):,}",
        "points possible": " to ".join(dict.fromkeys(map(points, (low, high)))),
        "mean": share_text(fmean(shares)),
        "median": share_text(median(shares)),
        "standard deviation": share_text(pstdev(shares)),
        "range": f"{share_text(min(shares))} to {share_text(max(shares))}",
    }


class FeedbackPages:
    """Students who share a variant share its questions and solutions, which are written once."""

    def __init__(self, title: str) -> None:
        self.title = title
        # Without these caches, grading 500 students takes twice as long.
        self._asked = cache(lambda *part: messages_html(feedback.asked(*part)))
        self._working = cache(lambda *part: messages_html(feedback.working(*part)))

    def page(self, result: Result) -> str:
        questions = [
            (
                out_of(answered),
                prose_html(answered.variant.shown["story"]),
                [self._part(n, answered.variant, *part) for part in enumerate(answered.parts)],
            )
            for n, answered in enumerate(result.questions, 1)
        ]
        return render_page(
            "feedback.html",
            marker=Markup(PAGE_MARKER),
            title=self.title,
            student=on_one_line(result.student),
            score=out_of(result),
            questions=questions,
        )

    def _part(self, number: int, variant: Variant, index: int, scored: Scored) -> tuple[str, ...]:
        return (
            self._asked(variant, index, f"{number}.{index + 1}"),
            on_one_line(feedback.given(variant, index, scored)),
            messages_html([feedback.verdict(variant, index, scored)]),
            # A regraded part's key is likely to be what was wrong with it.
            "" if scored.regrade else self._working(variant, index),
        )
