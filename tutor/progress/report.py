"""Where a student stands, as messages."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NamedTuple

from tutor.bank.template import Bank
from tutor.english import plural, sentence
from tutor.messages import Bar, Bars, Message, Picture, Say
from tutor.progress.records import DAYS_TO_MASTER, Card, Day, LastGo, Slip, place_of
from tutor.progress.skills import SkillStanding
from tutor.talk_data import talk_data
from tutor.teaching.mistakes.catalogue import advice, summary

WEEKS = 6
RECURRING = 2  # times made
OUTGROWN = 3  # times avoided since
_MOST_LISTED = 5
_TalliesOfKind = Callable[[Any], list[Any]]  # every tally of a kind


def identities(bank: Bank) -> set[str]:
    return {place_of(template)[0] for template in bank.templates.values()}


def standing_in(bank: Bank, tallies: _TalliesOfKind) -> SkillStanding:
    return SkillStanding(bank, tallies(Card), tallies(LastGo))


def report(
    bank: Bank, tallies: _TalliesOfKind, today: int, every_bank: bool = False
) -> list[Message]:
    """With `every_bank`, the counts, mistakes and trend take in work on other banks too."""
    own = identities(bank)
    all_days = tallies(Day)
    days = [day for day in all_days if every_bank or day.bank in own]
    slips = [slip for slip in tallies(Slip) if every_bank or slip.bank in own]
    standing = standing_in(bank, tallies)
    elsewhere = sum(day.answers for day in days if day.bank not in own)
    note = f"That includes {elsewhere} in other banks; add `--bank PATH` for their topics."
    return [
        Say(f"Answers given so far: {sum(day.answers for day in days)}", "heading"),
        *([Say(note, "aside")] if elsewhere else []),
        *_mastery(standing),
        *_skills(standing),
        Say("What is due", "heading"),
        Say(outlook(standing, today)),
        *_mistakes(slips),
        *_trend(days, today),
        *_forecasts(all_days),
    ]


def outlook(standing: SkillStanding, today: int) -> str:
    bank = standing.bank
    days = {t: standing.due(t) for t in bank.templates.values() if standing.card(t).tried}
    due = Counter(bank.topics[t.topic].title for t, day in days.items() if day <= today)
    later = Counter(day - today for day in days.values() if day > today)
    topics = ", ".join(f"{title} ({n})" for title, n in due.most_common(_MOST_LISTED))
    more = ", …" if len(due) > _MOST_LISTED else ""
    lines = [
        f"{plural(due.total(), 'review')} due now: {topics}{more}."
        if due
        else "No reviews are due now."
    ]
    if later:
        lines.append(f"Next: {plural(later[min(later)], 'review')} {in_days(min(later))}.")
    untried = [template for template in bank.templates.values() if template not in days]
    if new := [template for template in untried if standing.is_needed(template)]:
        # The whole course's count would daunt, and skills may yet spare most of it.
        title, near = bank.topics[new[0].topic].title, [t for t in new if t.topic == new[0].topic]
        lines.append(f"{plural(len(near), 'question')} still to try in {title}.")
    if spare := len(untried) - len(new):
        lines.append(f"Your skills let you pass over {plural(spare, 'question')}.")
    return " ".join(lines)


def in_days(days: int) -> str:
    return "tomorrow" if days == 1 else f"in {days} days"


def _skills(standing: SkillStanding) -> list[Message]:
    met = {name: standing.skills[name] for name in standing.rank if name in standing.skills}
    if not met:
        return []
    secure = [skill_in_words(name) for name, skill in met.items() if skill.secure]
    shaky = [skill_in_words(name) for name, skill in met.items() if not skill.secure]
    groups = {"Secure": secure, "To practise": shaky}
    return [
        Say("Skills so far", "heading"),
        *(Say(f"- {title}: {'; '.join(names)}.") for title, names in groups.items() if names),
    ]


def skill_in_words(skill: str) -> str:
    return str(talk_data("skills").get(skill, skill.replace("-", " ")))


class TopicMastery(NamedTuple):
    title: str
    size: int
    tried: int
    mastered: int
    share: float  # of the good days that would master every question

    @property
    def bar(self) -> Bar:
        tried = f", {self.tried} tried" if self.tried > self.mastered else ""
        return Bar(self.title, self.share, f"{self.mastered}/{self.size}{tried}")


def mastery_by_topic(standing: SkillStanding) -> dict[str, TopicMastery]:
    bank, found = standing.bank, {}
    cards = {t: card for t in bank.templates.values() if (card := standing.card(t)).tried}
    sizes = Counter(template.topic for template in bank.templates.values())
    for topic in bank.topics.values():
        tried = [card for template, card in cards.items() if template.topic == topic.id]
        size, mastered = sizes[topic.id], sum(card.mastered for card in tried)
        share = sum(min(card.good_days, DAYS_TO_MASTER) for card in tried) / (
            DAYS_TO_MASTER * size or 1
        )
        found[topic.id] = TopicMastery(topic.title, size, len(tried), mastered, share)
    return found


def _mastery(standing: SkillStanding) -> list[Message]:
    topics = mastery_by_topic(standing).values()
    # A column of empty bars would daunt.
    bars = [topic.bar for i, topic in enumerate(topics) if topic.tried or not i]
    sentences = [
        f"\n  {t.title}: {t.mastered} of {t.size} mastered, {t.tried} tried." for t in topics
    ]
    rule = (
        "A question is mastered once you get it right unaided on two different days. "
        "The first day takes you half way."
    )
    picture = Picture("Mastery by topic", Bars((("", tuple(bars)),)), "".join(sentences))
    return [picture, Say(rule, "aside")] if bars else []


def _mistakes(slips: Sequence[Slip]) -> list[Message]:
    made, live = Counter[str](), {slip.mistake for slip in slips if slip.avoided < OUTGROWN}
    for slip in slips:
        if slip.mistake in live:
            made[slip.mistake] += slip.times
    lines: list[Message] = [
        Say(f"- {sentence(summary(id))} ({times} times). {advice(id) or 'Try `steps` on it.'}")
        for id, times in made.most_common(_MOST_LISTED)
        if times >= RECURRING
    ]
    drill = Say("`bayes-tutor drill --weak` practises these.", "aside")
    return [Say("Mistakes that recur", "heading"), *lines, drill] if lines else []


def _trend(days: Sequence[Day], today: int) -> list[Message]:
    monday = today - date.fromordinal(today).weekday()
    bars: list[Bar] = []
    for start in range(monday - 7 * (WEEKS - 1), monday + 1, 7):
        week = [day for day in days if start <= day.day < start + 7]
        answers, right = sum(day.answers for day in week), sum(day.correct for day in week)
        first = date.fromordinal(start)
        label = "this week" if start == monday else f"from {first.day} {first:%b}"
        if answers:
            bars.append(Bar(label, right / answers, f"{right / answers:.0%} of {answers}"))
        elif bars:
            bars.append(Bar(label, 0, "no answers"))
    sentences = "".join(f"\n  {sentence(bar.label)}: {bar.text}." for bar in bars)
    picture = Picture("Right answers, week by week", Bars((("", tuple(bars)),)), sentences)
    return [picture] if bars else []


def _forecasts(days: Sequence[Day]) -> list[Message]:
    if not (count := sum(day.forecasts for day in days)):
        return []
    yours, best = sum(day.penalty for day in days), sum(day.bayes_penalty for day in days)
    scores = f"Your Brier score is {yours / count:.3f}, and Bayes's {best / count:.3f}."
    return [Say(f"Forecasts made: {count}", "heading"), Say(f"{scores} Lower is better.")]
