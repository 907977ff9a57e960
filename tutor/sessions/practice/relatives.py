"""Questions that are like, easier than or harder than a given one, the best first."""

from collections.abc import Container, Sequence

from tutor.bank.template import Template
from tutor.progress.skills import SkillStanding


def within_reach(course: Sequence[Template], source: Template, at: SkillStanding) -> list[Template]:
    """The others that bring in no new idea: no topic and no skill that has not been met."""
    topics = {source.topic, *(t.topic for t in course if at.card(t).tried)}
    met = {*at.skills, *source.skills}
    return [t for t in course if t is not source and t.topic in topics and met.issuperset(t.skills)]


def alike(
    course: Sequence[Template], source: Template, part: int, at: SkillStanding
) -> list[Template]:
    """Those that turn on the same skill as this part."""
    skill, own = at.newest(source.part_skills[part]), set(source.skills)
    found = (t for t in within_reach(course, source, at) if skill in t.skills)
    return sorted(found, key=lambda t: (t.topic != source.topic, len(own ^ set(t.skills))))


def easier(
    course: Sequence[Template], source: Template, at: SkillStanding, asked: Container[Template]
) -> list[Template]:
    """Those from earlier in the course. The best needs most of the same skills, and no others."""
    own = set(source.skills)

    def remoteness(template: Template) -> tuple[int, ...]:
        skills = set(template.skills)
        simpler = bool(skills) and skills < own
        unrelated = not simpler and template.topic != source.topic
        return not simpler, unrelated, template in asked, not skills & own, len(skills ^ own)

    met = {*at.skills, *own}
    earlier = course[: course.index(source)]
    return sorted((t for t in earlier if met.issuperset(t.skills)), key=remoteness)


def harder(
    course: Sequence[Template], source: Template, at: SkillStanding, asked: Container[Template]
) -> list[Template]:
    """Those from later in this topic or the next, so that no lesson is jumped.

    The best is the first that needs a new skill, and no fewer in all.
    """
    own, later = set(source.skills), course[course.index(source) + 1 :]
    topics = list(dict.fromkeys(t.topic for t in (source, *later)))[:2]

    def remoteness(template: Template) -> tuple[bool, ...]:
        nothing_new = own.issuperset(template.skills) or not at.is_needed(template)
        return template in asked, nothing_new, len(template.skills) < len(own)

    return sorted((t for t in later if t.topic in topics), key=remoteness)
