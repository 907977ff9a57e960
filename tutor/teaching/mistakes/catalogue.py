"""Every well-known mistake, and the words for it."""

from tutor.teaching.mistakes import conditioning, inputs, odds, prediction
from tutor.teaching.mistakes.record import Case
from tutor.teaching.wording import describe

# Where several give the same number, the earliest here is taken as the likeliest.
CATALOGUE = {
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
        inputs.WITH_REPLACEMENT,
        odds.ODDS_FOR_PROBABILITY,
        odds.PROBABILITY_FOR_ODDS,
    )
}


def summary(id: str) -> str:
    """Authors' own mistakes go by their ids."""
    return CATALOGUE[id].summary if id in CATALOGUE else id.replace("-", " ").replace("_", " ")


def advice(id: str) -> str:
    return CATALOGUE[id].advice if id in CATALOGUE else ""


def diagnosis(case: Case) -> str:
    mistake = case.mistake
    if mistake.feedback:
        return mistake.feedback
    known = CATALOGUE[mistake.id]
    if mistake.on_the_way:
        where = describe(case.names, case.asked)
        return f"That matches a slip on the way, in {where}: {known.summary}. {known.advice}"
    return known.reply if isinstance(known.reply, str) else known.reply(case)
