"""The instructor's report on how a class has practised."""

from datetime import date
from statistics import median_low

from tutor.cohort.overview import Cohort, class_skills, practice_mistakes, students_by_week
from tutor.english import listed, plural
from tutor.export.pages.rendering import render_page, share_text

_MOST_BANKS = 5


def practice_page(cohort: Cohort) -> str:
    return render_page(
        "practice.html",
        figures=_figures(cohort),
        active=cohort.active,
        idle=[member for member in cohort.members if not member.work.has_practised],
        has_roster=cohort.has_roster,
        other_banks=other_banks(cohort) if cohort.elsewhere else "",
        mistakes=practice_mistakes(cohort),
        skills=class_skills(cohort),
        weeks=students_by_week(cohort.members),
        troubles=cohort.troubles,
        serious=sum(trouble.is_serious for trouble in cohort.troubles),
        day=date.fromordinal,
        percent=share_text,
        plural=plural,
    )


def other_banks(cohort: Cohort) -> str:
    found = cohort.elsewhere
    names = [f"'{name[:60]}'" for name, _ in found.most_common(_MOST_BANKS)]
    banks = listed([*names, "others"] if len(found) > _MOST_BANKS else names)
    return (
        f"Left out: {plural(found.total(), 'answer')} to questions of {banks}. "
        "To report on another bank, give it with --bank."
    )


def _figures(cohort: Cohort) -> dict[str, str]:
    work = [member.work for member in cohort.active]
    figures = {"have practised": f"{len(work):,} of {len(cohort.members):,}"}
    if answers := sum(w.answers for w in work):
        questions = len(cohort.bank.templates)
        figures |= {
            "answers": f"{answers:,}",
            "right": share_text(sum(w.right for w in work) / answers),
            "median answers": f"{median_low(w.answers for w in work):,}",
            "median days": f"{median_low(len(w.days) for w in work):,}",
            "median mastered": f"{median_low(w.mastered for w in work):,} of {questions:,}",
        }
    return figures
