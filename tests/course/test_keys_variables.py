"""The keys of the topics that use random variables or facts, found again from the stories alone.

Each function takes the numbers that a story shows and yields one answer for each part: a number,
a tuple for the cells of an answer, a function for a density, the set of the right choices' opening
words, or REASONED where no sum decides it. A conjugate posterior is found by integrating prior ×
likelihood, and never by its update rule.
"""

import re
from inspect import signature
from itertools import islice, product
from math import exp, prod, sqrt

import pytest
from numpy.polynomial import Polynomial
from scipy import integrate, optimize, stats

from tutor.authoring.variants import variants
from tutor.bank.load import load_bank
from tutor.messages import Say
from tutor.teaching.marking.answers import mark
from tutor.terminal.render import Look, render

TOPICS = (
    *("events", "networks", "counts-and-measurements", "densities", "beta", "gamma", "normal"),
    *("continuous-prediction", "intervals", "two-unknowns", "comparing-models"),
)
COURSE = load_bank()
TEMPLATES = {t.id: t for topic in TOPICS for t in COURSE.select(topic)}
DRAWS = 6
REASONED = None
STORIES = {}
binomial, poisson = stats.binom.pmf, stats.poisson.pmf


def story(function):
    STORIES[function.__name__.replace("_", "-")] = function
    return function


def always(*_):
    return True


def share(weights, event, given=always):
    kept = {x: w for x, w in weights.items() if given(*x)}
    return sum(w for x, w in kept.items() if event(*x)) / sum(kept.values())


def equally(*ranges):
    return dict.fromkeys(product(*ranges), 1)


def network(*chances):
    """Each event's chance is a function of those before it."""
    return {
        x: prod(p(*x[:i]) if x[i] else 1 - p(*x[:i]) for i, p in enumerate(chances))
        for x in product((True, False), repeat=len(chances))
    }


def first_of(*weights):
    return weights[0] / sum(weights)


def bell(x, mean, sd):
    return exp(-(((x - mean) / sd) ** 2) / 2) / sd


class Belief:
    """A density, known up to its constant."""

    def __init__(self, height, low=0, high=1):
        self.height, self.low, self.high = height, low, high
        self.total = self.area(low, high)

    def area(self, low, high, weight=lambda _: 1):
        return integrate.quad(
            lambda x: weight(x) * self.height(x), low, high, epsabs=0, epsrel=1e-10, limit=200
        )[0]

    def __call__(self, x):
        return self.height(x) / self.total

    def below(self, x):
        return self.area(self.low, x) / self.total

    def mean(self, of=lambda x: x):
        return self.area(self.low, self.high, of) / self.total

    def var(self):
        centre = self.mean()
        return self.mean(lambda x: (x - centre) ** 2)

    def mode(self):
        bounds, options = (self.low, self.high), {"xatol": 1e-10}
        return optimize.minimize_scalar(lambda x: -self(x), bounds=bounds, options=options).x

    def point(self, level):
        return optimize.brentq(lambda x: self.below(x) - level, self.low + 1e-9, self.high)

    def as_beta(self):
        mean = self.mean()
        size = mean * (1 - mean) / self.var() - 1
        return mean * size, (1 - mean) * size

    def as_gamma(self):
        return self.mean() ** 2 / self.var(), self.mean() / self.var()


def chance_after(a, b, *batches):
    """A Beta(a, b) prior, and batches of (successes, trials)."""
    return Belief(
        lambda p: (
            p ** (a - 1) * (1 - p) ** (b - 1) * prod(p**k * (1 - p) ** (n - k) for k, n in batches)
        )
    )


def rate_after(shape, rate, likelihood):
    return Belief(lambda x: x ** (shape - 1) * exp(-rate * x) * likelihood(x), 0, 40)


def counted(k, mean):
    return mean**k * exp(-mean)


def mean_after(mean, sd, noise, readings):
    def height(x):
        return bell(x, mean, sd) * prod(bell(seen, x, noise) for seen in readings)

    return Belief(height, mean - 12 * sd, mean + 12 * sd)


def new_value(mean, sd, scatter):
    """The cumulative function and the sd of a draw round an unknown mean."""
    unknown = mean_after(mean, sd, 1, [])
    spread = sqrt(unknown.mean(lambda m: (m - mean) ** 2 + scatter**2))
    return lambda x: unknown.mean(lambda m: stats.norm.cdf(x, m, scatter)), spread


@story
def out_of_the_dungeon(sides, need):
    rolls = equally(range(1, sides + 1), range(1, sides + 1))
    yield share(rolls, lambda red, _: red >= need)
    yield share(rolls, lambda *dice: min(dice) >= need)
    yield share(rolls, lambda *dice: max(dice) >= need)


@story
def tea_or_toast(drink, eat, both):
    guests = range(100)
    tea, start = set(guests[: round(100 * drink)]), round(100 * (drink - both))
    toast = set(guests[start : start + round(100 * eat)])
    assert (len(toast), len(tea & toast)) == (round(100 * eat), round(100 * both))
    for group in (set(guests) - tea, tea | toast, set(guests) - tea - toast):
        yield len(group) / 100


@story
def cut_the_pack(top):
    pack = equally("HDCS", range(1, 14))
    yield share(pack, lambda suit, rank: suit == "H" and rank <= top)
    yield share(pack, lambda suit, rank: suit == "H" or rank <= top)


@story
def two_alarm_clocks(sure, shaky):
    mornings = network(lambda: sure, lambda _: shaky)
    yield share(mornings, lambda *rings: all(rings))
    yield share(mornings, lambda *rings: any(rings))


@story
def bike_check(stop, see, overlap):
    yield overlap
    yield {"No, they come together too " + ("often" if overlap / stop > see else "seldom")}


@story
def same_birth_month(people):
    months_taken = {0: 1}
    for _ in range(people):
        months_taken = {
            k: months_taken.get(k, 0) * k / 12 + months_taken.get(k - 1, 0) * (13 - k) / 12
            for k in range(people + 1)
        }
    yield sum(p for k, p in months_taken.items() if k < people)


@story
def frost_on_the_line(frosty, icing, held, usual):
    days = network(lambda: frosty, lambda f: icing if f else 0, lambda _, i: held if i else usual)
    yield days[True, True, True]
    yield share(days, lambda f, i, late: late, lambda f, i, late: f)
    yield share(days, lambda f, i, late: f, lambda f, i, late: late)


@story
def fever_and_rash(infected, hot, hot_anyway, spotty, spotty_anyway):
    children = network(
        lambda: infected,
        lambda v: hot if v else hot_anyway,
        lambda v, _: spotty if v else spotty_anyway,
    )
    yield share(children, lambda v, f, r: v, lambda v, f, r: f)
    yield share(children, lambda v, f, r: r, lambda v, f, r: f)
    yield share(children, lambda v, f, r: r, lambda v, f, r: f and v)


@story
def two_ways_to_a_scholarship(musical, sporty):
    applicants = network(lambda: musical, lambda _: sporty)
    yield share(applicants, lambda m, s: m, lambda m, s: m or s)
    yield share(applicants, lambda m, s: m, lambda m, s: (m or s) and s)


@story
def damp_ceiling(roofs, pipes, by_roof, by_pipe):
    damp = {(1, 1): 0.95, (1, 0): by_roof, (0, 1): by_pipe, (0, 0): 0.01}
    houses = network(lambda: roofs, lambda _: pipes, lambda *faults: damp[faults])
    yield share(houses, lambda r, p, d: d)
    yield share(houses, lambda r, p, d: r, lambda r, p, d: d)
    yield share(houses, lambda r, p, d: r, lambda r, p, d: d and p)


@story
def two_neighbours_one_alarm(risk, caught, jumpy, alert):
    def texts(_, alarm, *__):
        return alert if alarm else 0

    trips = network(lambda: risk, lambda b: caught if b else jumpy, texts, texts)
    yield share(trips, lambda b, *_: b, lambda b, a, ann, raj: ann)
    yield share(trips, lambda b, *_: b, lambda b, a, ann, raj: ann and raj)


@story
def meteor_watch(chance, busy, calm, seen):
    yield poisson(seen, busy)
    yield first_of(chance * poisson(seen, busy), (1 - chance) * poisson(seen, calm))


@story
def who_typed_it(share, sloppy, careful, one, two, three):
    trainee, clerk = (prod(poisson([one, two, three], mean)) for mean in (sloppy, careful))
    yield trainee / clerk
    yield first_of(share * trainee, (1 - share) * clerk)


@story
def whose_egg(ducks, spread, grams):
    duck, hen = stats.norm.pdf(grams, [70, 60], spread)
    yield duck
    yield first_of(ducks * duck, (1 - ducks) * hen)


@story
def charge_left(power, point):
    charge = Belief(lambda x: (power + 1) * x**power)
    assert charge.total == pytest.approx(1)
    yield from (charge(point), charge.below(point), charge.mean())


@story
def new_goalkeeper(faced, level):
    keeper = chance_after(1, 1, (faced, faced))
    yield from (keeper.total, keeper, 1 - keeper.below(level))


@story
def grafting_apples(power, level):
    grafts = Belief(lambda t: (power + 1) * t**power * (1 - t))
    yield from (grafts, grafts.below(level))


@story
def ferry_gap(longest, waited, asked):
    yield REASONED
    yield Belief(lambda gap: 1 / gap, waited, longest).below(asked)


@story
def tortoise_eggs(a, b, eggs, young):
    after = chance_after(a, b, (young, eggs))
    yield from (chance_after(a, b).mean(), after.as_beta(), after.mean())


@story
def faulty_chargers(b, first, bad_first, second, bad_second):
    after = chance_after(2, b, (bad_first, first), (bad_second, second))
    yield from (after.as_beta(), after.mode(), sqrt(after.var()))


@story
def five_star_seller(few, good):
    yield chance_after(1, 1, (few, few)).mean()
    yield chance_after(1, 1, (good, 100)).mean()


@story
def otter_camera(a, b, one, two, three):
    after = rate_after(a, b, lambda x: prod(counted(k, x) for k in (one, two, three)))
    yield from (rate_after(a, b, always).mean(), after.as_gamma(), after.mean())


@story
def potholes(a, scale, km, found):
    after = rate_after(a, 1 / scale, lambda x: counted(found, km * x))
    yield from (after.as_gamma(), sqrt(after.var()))


@story
def pump_breakdowns(a, b, one, two, three):
    after = rate_after(a, b, lambda x: prod(x * exp(-x * t) for t in (one, two, three)))
    after = Belief(after.height, 0, 6)
    yield from (after.as_gamma(), after.mode())


@story
def luggage_scale(felt, unsure, noise, shown):
    after = mean_after(felt, unsure, noise, [shown])
    yield from (after.var(), after.mean())


@story
def blood_pressure(usual, n, noise, average):
    after = mean_after(usual, 10, noise, [average + i - (n - 1) / 2 for i in range(n)])
    yield after.mean(), after.var()


@story
def over_the_limit(typical, shown):
    after = mean_after(typical, 4, 3, [shown])
    yield from (after.mean(), sqrt(after.var()), 1 - after.below(50))


@story
def top_of_the_class(spread, noise):
    yield {"Between 60" if mean_after(60, spread, noise, [90]).mean() < 75 else "Between 75"}
    yield REASONED


@story
def sourdough(a, b, baked, good):
    after = chance_after(a, b, (good, baked))
    yield from (after.mean(), after.mean(lambda p: p * p))


@story
def night_shift(b, nights, total):
    after = rate_after(2, b, lambda x: counted(total, nights * x))
    yield from (after.mean(lambda x: 2 * x), after.mean(lambda x: exp(-2 * x)))


@story
def next_lap(average, unsure, scatter, faster):
    below, sd = new_value(average, unsure, scatter)
    yield from (sd, below(average - faster))


@story
def every_day_so_far(days):
    after = chance_after(1, 1, (days, days))
    yield from (after.mean(), after.mean(lambda p: p ** (days + 2)))


@story
def depth_of_a_well(centre, spread, level):
    yield stats.norm.interval(level, centre, spread)


@story
def reading_the_cumulative(a, b, low, up_to_4, up_to_5, up_to_6, up_to_7):
    table = stats.beta.cdf([0.4, 0.5, 0.6, 0.7], a, b)
    assert [up_to_4, up_to_5, up_to_6, up_to_7] == pytest.approx(table, abs=5e-5)
    yield stats.beta.sf(0.5, a, b)
    yield table[3] - stats.beta.cdf(low, a, b)


@story
def every_seal_held(tested, level):
    after = chance_after(1, 1, (tested, tested))
    yield after.point(0.5)
    yield after.point((1 - level) / 2), after.point((1 + level) / 2)
    yield after.point(1 - level), 1


@story
def mean_or_next_tree(centre, unsure, scatter):
    yield stats.norm.interval(0.95, centre, unsure)
    yield stats.norm.interval(0.95, centre, new_value(centre, unsure, scatter)[1])


@story
def dormice_on_camera(trust, sharp, dull):
    nights = {
        (n, good): (trust if good else 1 - trust) / 3 * binomial(0, n, sharp if good else dull)
        for n in (1, 2, 3)
        for good in (True, False)
    }
    yield nights[1, True]
    yield share(nights, lambda _, good: good)


@story
def two_headlines(readers, clicks_a, clicks_b):
    a, b = (chance_after(1, 1, (clicks, readers)) for clicks in (clicks_a, clicks_b))
    yield (gap := a.mean(lambda x: b.mean(lambda y: x - y)))
    yield sqrt(a.mean(lambda x: b.mean(lambda y: (x - y - gap) ** 2)))


@story
def two_routes_home(slow, gap, sd_ring, sd_bridge):
    ring = mean_after(slow, sd_ring, 1, [])
    yield sqrt(ring.mean(lambda x: (x - slow) ** 2 + sd_bridge**2))
    yield ring.mean(lambda x: stats.norm.cdf(x, slow - gap, sd_bridge))


def by_a_flat_prior(k, n):
    return Belief(always).mean(lambda p: binomial(k, n, p))


@story
def tea_taster(doubt, cups, right):
    guessing, sensing = binomial(right, cups, 0.5), by_a_flat_prior(right, cups)
    yield from (guessing, sensing, first_of(doubt * guessing, (1 - doubt) * sensing))


@story
def spun_penny(spins, seen):
    factor = binomial(seen, spins, 0.5) / by_a_flat_prior(seen, spins)
    assert factor > 1  # as the explanation says
    yield factor


@story
def two_kinds_of_email(share, lean):
    keen, casual = chance_after(lean, 1), chance_after(1, lean)
    after = Belief(lambda p: (share * keen(p) + (1 - share) * casual(p)) * p**2)
    yield share * keen.mean(lambda p: p**2) / after.total
    yield Belief(lambda p: casual(p) * p**2).as_beta()
    yield after.mean()


def answers_from_story(question):
    if not (work := STORIES.get(question.id)):
        return [REASONED] * len(question.parts)
    shown = [question.values.by_name[name] for name in signature(work).parameters]
    return list(work(*(int(x) if x.denominator == 1 else float(x) for x in shown)))


def is_computed(spec):
    says = {choice.get("correct", "false") for choice in spec.get("choices", [])}
    return "answer" in spec or not says <= {"true", "false"}


def as_polynomial(density):
    """A density on 0 to 1, as a student might type it, from its values alone."""
    points = [i / 10 for i in range(11)]
    terms = Polynomial.fit(points, list(map(density, points)), 6).convert().coef
    return " + ".join(f"({round(c)}) * theta^{n}" for n, c in enumerate(terms) if round(c))


def test_every_story_has_a_question():
    assert STORIES.keys() <= TEMPLATES.keys()


@pytest.mark.parametrize("id", TEMPLATES)
def test_keys_agree_with_the_story(id):
    template = TEMPLATES[id]
    drawn = list(islice(variants(template, "keys"), DRAWS)) if template.varies else []
    assert len(drawn) > 1 or not template.varies
    for question in [template.as_written, *drawn]:
        answers = answers_from_story(question)
        for spec, part, answer in zip(template.spec["parts"], question.parts, answers, strict=True):
            where = f"{part.prompt.ask} with {dict(question.drawn)}"
            if answer is REASONED:
                assert not is_computed(spec), where
            elif isinstance(answer, set):
                named = [choice.text.startswith(tuple(answer)) for choice in part.choices]
                assert [choice.correct for choice in part.choices] == named, where
            elif callable(answer):
                assert mark(question, part, as_polynomial(answer)).verdict == "correct", where
            else:
                numbers = answer if isinstance(answer, tuple) else (answer,)
                keys = [float(key.value) for key in part.keys]
                assert keys == pytest.approx(numbers, rel=1e-6), where


@pytest.mark.parametrize("id", ["over-the-limit", "next-lap", "two-routes-home"])
def test_a_normal_table_is_right_and_has_the_entry_that_is_needed(id):
    template = TEMPLATES[id]
    rows = re.findall(r"^\| (?:z|Φ\(z\)) (.*)", template.spec["story"], re.MULTILINE)
    scores, areas = ([float(x) for x in re.findall(r"[\d.]+", row)] for row in rows)
    assert areas == pytest.approx(stats.norm.cdf(scores), abs=5e-5)
    for question in islice(variants(template, "tables"), 20):
        key = float(question.parts[-1].key.value)
        assert min(abs(max(key, 1 - key) - area) for area in areas) < 5e-5


def test_the_figures_in_the_explanation_of_a_match():
    (part,) = TEMPLATES["better-team-or-winner"].as_written.parts
    lead = stats.skellam(1.6, 1.3)
    assert f"win about {lead.sf(0):.0%} of matches and draw about {lead.pmf(0):.0%}" in (
        part.explanation
    )


@pytest.mark.parametrize("id", TEMPLATES)
def test_a_question_has_its_credit_and_its_help(id):
    template = TEMPLATES[id]
    assert template.spec["source"]
    for part in template.as_written.parts:
        if part.prompt.choices:
            assert all(choice.correct or choice.feedback for choice in part.choices)
            assert part.hints and part.explanation


@pytest.mark.parametrize("topic", TOPICS)
def test_a_lesson_fits_one_screen(topic):
    assert 8 < len(render([Say(COURSE.topic(topic).lesson)], Look(80, False)).splitlines()) <= 21
