"""Every well-known mistake, and the words for it."""

from tutor.engine.event_model import EventModel
from tutor.teaching.mistakes import conditioning, inputs, odds, prediction
from tutor.teaching.mistakes.measures.conjugate import IN_UPDATES
from tutor.teaching.mistakes.measures.densities import IN_DENSITIES
from tutor.teaching.mistakes.measures.events import ABOUT_EVENTS
from tutor.teaching.mistakes.measures.posed import MeasureMistake
from tutor.teaching.mistakes.measures.rows import IN_COLUMNS
from tutor.teaching.mistakes.record import Case, KnownMistake
from tutor.teaching.mistakes.spoils import SPOILS, about_spoil
from tutor.teaching.wording import describe

# Where several give the same number, the earliest here is taken as the likeliest.
IN_TABLES = {
    known.id: known
    for known in (
        conditioning.INVERSE,
        conditioning.PRIOR,
        conditioning.COMPLEMENT,
        conditioning.EVEN_SPLIT,
        inputs.ONE_ORDER,
        conditioning.JOINT,
        conditioning.EVIDENCE,
        conditioning.LIKELIHOOD_FOR_JOINT,
        conditioning.POSTERIOR_FOR_JOINT,
        odds.FACTOR_FOR_ODDS,
        odds.LIKELIHOOD_FOR_FACTOR,
        conditioning.DIFFERENCE,
        odds.ODDS_FOR_FACTOR,
        odds.INVERTED_RATIO,
        odds.ADDED_FACTORS,
        prediction.PRIOR_PREDICTIVE,
        prediction.SAMPLE_PROPORTION,
        prediction.ADDED_LIKELIHOODS,
        prediction.ONE_BRANCH,
        prediction.BEST_HYPOTHESIS,
        prediction.INDEPENDENT_DRAWS,
        inputs.BASE_RATE_NEGLECT,
        inputs.LAST_DATUM,
        inputs.FIRST_DATUM,
        inputs.SWAPPED_SENSITIVITY,
        inputs.SWAPPED_SPECIFICITY,
        conditioning.OTHER_ACCURACY,
        inputs.WITH_REPLACEMENT,
        odds.ODDS_FOR_PROBABILITY,
        odds.PROBABILITY_FOR_ODDS,
        odds.PRIOR_AS_ODDS,
        odds.PROBABILITY_TIMES_FACTOR,
    )
}
_OF_MEASURES = {m.id: m for m in (*ABOUT_EVENTS, *IN_COLUMNS, *IN_DENSITIES, *IN_UPDATES)}
# An id that tables have keeps its place among those; a new one comes after them.
_FIRST = ["inverse", "later-cannot-inform", *IN_TABLES]
IN_MEASURES = {id: _OF_MEASURES[id] for id in (*_FIRST, *_OF_MEASURES) if id in _OF_MEASURES}
CATALOGUE: dict[str, KnownMistake | MeasureMistake] = {**IN_MEASURES, **IN_TABLES}
_WORDS = {known.id: (known.summary, known.advice) for known in CATALOGUE.values()}
_WORDS |= {str(kind): words for kind, words in SPOILS.items()}
FAIR_IF_RARE = frozenset(id for id, known in CATALOGUE.items() if known.is_fair_if_rare)


def summary(id: str) -> str:
    """Authors' own mistakes go by their ids."""
    return _WORDS[id][0] if id in _WORDS else id.replace("-", " ").replace("_", " ")


def advice(id: str) -> str:
    return _WORDS[id][1] if id in _WORDS else ""


def diagnosis(case: Case) -> str:
    mistake = case.mistake
    if mistake.feedback:
        return mistake.feedback
    if mistake.spoil:
        return about_spoil(case.names, mistake.spoil, mistake.asked)
    known = (IN_MEASURES if isinstance(case.names.model, EventModel) else IN_TABLES)[mistake.id]
    if mistake.on_the_way:
        where = describe(case.names, case.asked)
        return f"That matches a slip on the way, in {where}: {known.summary}. {known.advice}"
    return known.reply if isinstance(known.reply, str) else known.reply(case)
