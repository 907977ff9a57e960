"""The keys from many hypotheses to decisions, worked out again from the stories alone.

Each function takes the numbers that a story shows and yields one answer for each part: a number,
a list for a sheet, the opening words of the right choice, or REASONED where no sum decides it.
"""

from fractions import Fraction
from inspect import signature
from itertools import accumulate, combinations, count, islice, product

import pytest
from sample_space import chance, exact, experiment, times, uniform, weighted
from support import ROOT

from tutor.authoring.variants import variants
from tutor.bank.load import load_bank

FILES = ["05-many-hypotheses", "08-updating", "10-estimation", "11-decisions"]
TEMPLATES = {
    id: template
    for name in FILES
    for id, template in load_bank(ROOT / "question_bank" / f"{name}.yaml").templates.items()
}
DRAWS = 12
REASONED = None
HALF = Fraction(1, 2)
STORIES = {}


def story(function):
    STORIES[function.__name__.replace("_", "-")] = function
    return function


def stage(i, *entries):
    """The event that stage i gave one of these entries."""
    return lambda *outcome: outcome[i] in entries


def run(*entries):
    """The event that the stages after the first began with these entries."""
    return lambda _, *later: later[: len(entries)] == entries


def signal(rates, yes="yes", no="no"):
    """A stage that says `yes` at a rate which depends on the first stage alone."""
    return lambda state, *_: chance(rates[state], yes, no)


def trial(rate, *_):
    return chance(rate, "hit", "miss")


def grid(first, last, steps):
    return [Fraction(k, steps) for k in range(first, last + 1)]


def spread(space, states, given=None):
    return {state: space.p(stage(0, state), given) for state in states}


def point(weights, level):
    """The first value at which the running total reaches this share of the whole."""
    wanted = exact(level) * sum(weights.values())
    totals = zip(weights, accumulate(weights.values()), strict=True)
    return next(value for value, total in totals if total >= wanted)


def only_least(losses):
    (best,) = (action for action, loss in losses.items() if loss == min(losses.values()))
    return best


def expected_losses(space, table, given=None):
    return {
        action: space.mean(lambda state, *_, row=row: row[state], given)
        for action, row in table.items()
    }


def with_factors(prior, factors, scale):
    """Clues that have these Bayes factors; `scale` is how common each is if the claim is false."""
    clues = [signal({"true": factor * scale, "false": scale}) for factor in factors]
    return experiment(prior, *clues)


def root(line):
    """Where a straight line crosses zero."""
    x = line(0) / (line(0) - line(1))
    assert line(x) == 0
    return x


# Many hypotheses


@story
def five_dice(call, later):
    dice = (4, 6, 8, 12, 20)
    rolls = [lambda sides, *_: uniform(*range(1, sides + 1))] * 2
    cup = experiment(uniform(*dice), *rolls)
    yield cup.p(run(call), stage(0, 12))
    yield cup.p(stage(0, 6), run(call))
    yield spread(cup, dice, run(call, later)).values()


@story
def healthy_sibling(detects):
    def screen(*copies):
        return chance(detects if "variant" in copies else 0, "found", "nothing")

    parent = uniform("variant", "usual")
    ines = experiment(parent, parent, screen)
    yield ines.p(times(1, "variant"), "usual")
    yield ines.p(times(1, "variant"), ["usual", "nothing"])


@story
def still_no_bus(waited):
    def no_bus(gap, minute):
        return minute > waited

    gaps = (10, 15, 20, 30)
    stop = experiment(uniform(*gaps), lambda gap: uniform(*range(1, gap + 1)))
    priors, likelihoods, numerators, posteriors = stop.table([stage(0, g) for g in gaps], no_bus)
    yield [*priors, *likelihoods, *numerators, stop.p(no_bus), *posteriors]
    yield f"{only_least({gap: -p for gap, p in spread(stop, gaps, run(18)).items()})} minutes"


def handfuls(items, size):
    """A stage: every way to take `size` of these items at once, each sorted."""
    return uniform(*("".join(sorted(some)) for some in combinations(items, int(size))))


@story
def two_urns_two_reds(tall_red, tall_blue, squat_red, squat_blue):
    urns = {"tall": "r" * tall_red + "b" * tall_blue, "squat": "r" * squat_red + "b" * squat_blue}
    game = experiment(uniform(*urns), lambda urn: handfuls(urns[urn], 2))
    yield game.p("rr", "squat")
    yield game.p("tall", "rr")


@story
def missing_row():
    rattle = experiment(uniform(*"abc"), signal({"a": 0.0001, "b": 0.0001, "c": 0.0018}))
    assert rattle.p("c", "yes") == exact(0.9)
    yield REASONED


@story
def lift_sensor(under, over, shown):
    loads = weighted({2: 40, 3: 30, 4: 20, 5: 10})
    trip = experiment(loads, lambda n: {n - 1: under, n: 1 - under - over, n + 1: over})
    yield spread(trip, loads, run(shown)).values()
    yield trip.p(lambda n, _: n >= shown, run(shown))


@story
def pea_pollen(n_pure, n_mixed, n_green, yellows):
    def seed(pollen, *_):
        return uniform(
            *("green" if pair == ("y", "y") else "yellow" for pair in product("Yy", pollen))
        )

    bed = weighted({"YY": n_pure, "Yy": n_mixed, "yy": n_green})
    pod = experiment(bed, *[seed] * (yellows + 1))
    yield pod.p(run("green"), "Yy")
    yield spread(pod, bed, times(1, "green")).values()


@story
def box_then_coin(black_fair, white_trick, bias):
    def toss(box, coin, *_):
        return chance(bias if coin == "trick" else HALF, "heads", "tails")

    boxes = {"black": {"fair": black_fair, "trick": 1}, "white": {"fair": 1, "trick": white_trick}}
    game = experiment(uniform(*boxes), lambda box: weighted(boxes[box]), toss, toss)
    yield game.p("trick")
    yield game.p("trick", times(2, "heads"))
    yield game.p("white", times(2, "heads"))


@story
def carton_of_fuses(size, perfect, single, tested):
    cartons = {0: perfect, 1: single, 2: 1 - perfect - single}
    check = experiment(cartons, lambda duds: handfuls("d" * duds + "w" * (size - duds), tested))
    yield check.p("w" * tested, stage(0, 2))
    yield check.p(stage(0, 1, 2), "w" * tested)


@story
def how_many_dice(heard):
    def totals(dice):
        return [sum(roll) for roll in product(range(1, 7), repeat=dice)]

    yield totals(3).count(heard)
    turn = experiment(uniform(1, 2, 3), lambda dice: uniform(*totals(dice)))
    yield spread(turn, (1, 2, 3), run(heard)).values()


@story
def marked_newts(tagged, again):
    pond = experiment(uniform(10, 15, 20), lambda n: handfuls("m" * tagged + "u" * (n - tagged), 3))
    catch = "m" * again + "u" * (3 - again)
    yield pond.p(catch, 10)
    yield spread(pond, (10, 15, 20), catch).values()


# Updating


def retested(share, hit, noise, repeats=1):
    scan = signal({"true": hit, "false": noise})
    return experiment(chance(share, "true", "false"), *[scan] * repeats)


def clearly_above(a, b):
    assert abs(a - b) > exact(0.005), "a student's rounding could change the count"
    return a > b


def fewest(share, hit, noise, before, then, enough):
    """How many results like `then` must follow `before`, each time listing every run."""

    def posterior(results):
        return retested(share, hit, noise, len(results)).p("true", run(*results))

    return next(n for n in count(1) if enough(posterior([*before, *[then] * n])))


@story
def weld_scanned_twice(share, hit, noise):
    weld = retested(share, hit, noise, 2)
    yield weld.p("true", run("yes"))
    yield REASONED
    yield weld.p("true", run("yes", "yes"))


@story
def rock_from_space(start, pull, dark, doubt):
    factors = [pull, dark, Fraction(1, doubt)]
    rock = with_factors(chance(start, "true", "false"), factors, exact(0.01))
    yield rock.p("true", run("yes", "yes"))
    yield rock.odds("true", run("yes", "yes", "yes"))


@story
def three_vets():
    yield REASONED


@story
def well_water(share, hit, noise):
    well = retested(share, hit, noise, 3)
    change = well.p("true", run("yes", "no")) - share
    yield "They raise" if change > 0 else "They lower" if change < 0 else "They cancel"
    yield well.p("true", run("yes", "no", "yes"))


@story
def three_spam_clues(share, prize_spam, link_real, name_real):
    mail = experiment(
        chance(share, "spam", "real"),
        signal({"spam": prize_spam, "real": 0.02}, "prize", "no prize"),
        signal({"spam": 0.8, "real": link_real}, "link", "no link"),
        signal({"spam": 0.1, "real": name_real}, "name", "no name"),
    )
    yield mail.odds("spam", ["prize", "link", "name"])
    yield mail.factor("spam", "no link")
    yield mail.p("spam", ["prize", "no link", "no name"])


@story
def one_rumour_three_papers():
    reprints = [lambda truth, paper, *_: {paper: 1}] * 2
    paper = signal({"true": 0.5, "false": 0.1})
    news = experiment(weighted({"true": 1, "false": 10}), paper, *reprints)
    yield f"{10 * news.odds('true', times(3, 'yes'))} to 10"
    yield REASONED


@story
def last_rats(start, finds, weeks, target):
    island = retested(start, finds, 0, weeks + 1)
    yield island.p("true", run(*["no"] * weeks))
    yield fewest(start, finds, 0, [], "no", lambda p: clearly_above(target, p))
    assert island.p("true", run(*["no"] * weeks, "yes")) == 1
    yield "Certain"


@story
def beacon_pings(start, hit, noise, target):
    for before in [], ["no"]:
        yield fewest(start, hit, noise, before, "yes", lambda p: clearly_above(p, target))


def surplus(space, target):
    """Zero when exactly `target` of the positives are true."""
    return space.p(["true", "yes"]) - target * space.p("yes")


@story
def who_to_screen(hit, noise):
    yield root(lambda share: surplus(retested(share, hit, noise), HALF))


@story
def stadium_camera(crowd, hit, false_alarm, target):
    yield retested(Fraction(1, crowd), 1, false_alarm).p("true", "yes")
    yield root(lambda noise: surplus(retested(Fraction(1, crowd), hit, noise), target))


@story
def undo_the_fibres(now, factor):
    rare = exact(0.001)
    yield root(lambda share: surplus(retested(share, factor * rare, rare), now))


@story
def retest_fooled_again(share, quirk, noise):
    def antibody(state):
        return chance(quirk if state == "uninfected" else 0, "antibody", "none")

    def blood(state, extra, *_):
        return chance(1 if state == "infected" or extra == "antibody" else noise, "yes", "no")

    omar = experiment(chance(share, "infected", "uninfected"), antibody, blood, blood)
    yield omar.p(times(2, "yes"), "uninfected")
    yield omar.p("infected", times(2, "yes"))
    yield REASONED


# Estimation


@story
def days_to_repair(p1, p2, p_long, long):
    def summaries(wait):
        days = {1: p1, 2: p2, 3: 1 - p1 - p2 - p_long, wait: p_long}
        return experiment(days).mean(lambda d: d), point(days, HALF), max(days, key=days.get)

    mean, median, mode = summaries(long)
    yield median
    yield mean
    longer_mean, *others = summaries(2 * long)
    assert longer_mean != mean and others == [median, mode]
    yield "The mean alone"


@story
def kinds_of_data():
    yield REASONED
    yield REASONED


@story
def parameter_or_statistic():
    yield REASONED
    yield REASONED


@story
def old_seed_packet(sown, grew):
    rates = grid(1, 4, 5)
    tray = experiment(uniform(*rates), *[trial] * sown)
    yield spread(tray, rates, times(grew, "hit")).values()
    yield tray.mean(lambda rate, *_: rate, times(grew, "hit"))


@story
def drawing_pin(drops, asked):
    prior = weighted({p: p * (1 - p) for p in grid(1, 9, 10)[::2]})
    pin = experiment(prior, *[trial] * drops)
    yield pin.p(asked)
    yield pin.p(lambda p, *_: p > HALF, times(drops, "hit"))
    yield only_least({p: -x for p, x in spread(pin, prior, times(drops, "hit")).items()})


@story
def migraine_pilot(helped, patients):
    rates = grid(1, 9, 10)
    study = experiment(uniform(*rates), *[trial] * patients)
    posterior = spread(study, rates, times(helped, "hit"))
    yield sum(posterior[rate] for rate in grid(4, 6, 10))
    yield [point(posterior, 0.1), point(posterior, 0.9)]


@story
def what_the_interval_says():
    yield REASONED
    yield REASONED


@story
def numbered_trams(spotted, other):
    def sighting(number):
        return lambda n, *_: uniform(*(tram == number for tram in range(1, n + 1)))

    prior = weighted({n: Fraction(1, n) for n in (20, 40, 60, 80, 100)})
    city = experiment(prior, sighting(spotted), sighting(other))
    yield city.mean(lambda n, *_: n, run(True, True))
    possible = {n: p for n, p in spread(city, prior, run(True, True)).items() if p}
    assert max(possible, key=possible.get) == min(possible)
    yield "All the other"


@story
def no_failures_yet(flights):
    rocket = experiment(uniform(*grid(0, 3, 10)), *[trial] * (flights + 5))
    record = ["miss"] * flights
    yield rocket.p(run(*record, "hit"), run(*record))
    yield rocket.p("hit", run(*record))


@story
def two_anglers():
    rates = grid(1, 4, 5)
    casts = experiment(weighted({rate: 1 - rate for rate in rates}), *[trial] * 5)
    assert spread(casts, rates, times(1, "hit")) == spread(casts, rates, run(*["miss"] * 4, "hit"))
    yield "They match"


@story
def fine_grid_coin():
    assert sum(k**4 for k in range(101)) == 2_050_333_330
    biases = grid(0, 100, 100)
    coin = experiment(uniform(*biases), trial, trial, trial)
    yield coin.p(lambda bias, *_: bias > HALF, times(3, "hit"))
    yield coin.mean(lambda bias, *_: bias, times(3, "hit"))
    weights = {bias: coin.outcomes[bias, "hit", "hit", "hit"] for bias in biases}
    yield [point(weights, 0.05), point(weights, 0.95)]


@story
def doubting_coach(doubt, made):
    for scored, throws in (made, 10), (25 * made, 250):
        weights = {
            k: (100 - k) ** doubt * k**scored * (100 - k) ** (throws - scored) for k in range(101)
        }
        peak = max(weights, key=weights.get)
        assert peak == round(Fraction(100 * scored, throws + doubt)), "the story's short cut"
        yield Fraction(peak, 100)
    yield REASONED


@story
def bigger_poll(asked, backing, width):
    def interval_width(voters):
        backers = int(voters * backing)
        weights = {k: k**backers * (1000 - k) ** (voters - backers) for k in range(1001)}
        return Fraction(point(weights, 0.95) - point(weights, 0.05), 1000)

    assert round(interval_width(asked), 2) == width
    yield str(float(round(interval_width(4 * asked), 2)))


# Decisions


@story
def grit_the_roads(chance, cost, damage):
    def losses(p):
        table = {"Grit": {"ice": cost, "mild": cost}, "Leave": {"ice": damage, "mild": 0}}
        return expected_losses(experiment({"ice": p, "mild": 1 - p}), table)

    yield losses(chance)["Leave"]
    yield only_least(losses(chance))
    yield root(lambda p: losses(p)["Grit"] - losses(p)["Leave"])


@story
def needless_evacuation():
    yield REASONED


@story
def blight_spores(share, hit, noise, cost, damage):
    table = {"Spray": {"true": cost, "false": cost}, "Wait": {"true": damage, "false": 0}}
    losses = expected_losses(retested(share, hit, noise), table, "yes")
    yield losses["Wait"]
    yield only_least(losses)


@story
def junk_folder_threshold(worse):
    def gain_from_junking(p):
        table = {"junk": {"spam": 0, "real": worse}, "deliver": {"spam": 1, "real": 0}}
        losses = expected_losses(experiment(chance(p, "spam", "real")), table)
        return losses["deliver"] - losses["junk"]

    yield root(gain_from_junking)
    yield REASONED


@story
def how_sure_to_convict(worse, pool, shoe, phone):
    case = with_factors(weighted({"true": 1, "false": pool}), [shoe, phone], exact(0.001))
    yield case.p("true", times(2, "yes"))
    table = {"Convict": {"true": 0, "false": worse}, "Acquit": {"true": 1, "false": 0}}
    yield only_least(expected_losses(case, table, times(2, "yes")))


@story
def ship_rework_or_scrap(dull_good, dull_pitted, failure, wasted, scrapped):
    states = weighted({"good": 80, "pitted": 15, "cracked": 5})
    tap = experiment(states, signal({"good": dull_good, "pitted": dull_pitted, "cracked": 0.9}))
    yield spread(tap, states, "yes").values()
    rows = {"Ship": (0, 50, failure), "Rework": (20, 20, wasted), "Scrap": [scrapped] * 3}
    table = {action: dict(zip(states, row, strict=True)) for action, row in rows.items()}
    losses = expected_losses(tap, table, "yes")
    yield losses["Ship"]
    yield only_least(losses)


@story
def one_flight_left(p_bay, see_bay, see_sea):
    def not_found(**rates):
        return experiment(chance(p_bay, "bay", "sea"), signal(rates)).p("no")

    sea, bay = not_found(bay=0, sea=see_sea), not_found(bay=see_bay, sea=0)
    yield sea
    yield only_least({"Search the sea": sea, "Search the bay": bay})


@story
def guess_the_score():
    goals = weighted({0: 40, 1: 25, 2: 15, 5: 20})
    guesses = {"The mode": 0, "The median": 1, "The mean": exact(1.55)}
    match = experiment(goals)
    assert [point(goals, HALF), match.mean(lambda n: n)] == [1, exact(1.55)]
    for fine in abs, lambda error: error**2, lambda error: error != 0:
        table = {name: {n: fine(n - guess) for n in goals} for name, guess in guesses.items()}
        yield only_least(expected_losses(match, table))


@story
def how_many_cakes(waste, missed, booked_three):
    day = experiment(weighted({1: 5, 2: 3, 3: 2}), signal({1: 0.2, 2: 0.5, 3: booked_three}))
    table = {
        "One": {1: 0, 2: missed, 3: 2 * missed},
        "Two": {1: waste, 2: 0, 3: missed},
        "Three": {1: 2 * waste, 2: waste, 3: 0},
    }
    losses = expected_losses(day, table, "yes")
    yield losses["Two"]
    yield only_least(losses)


def least_loss(space, table, reading):
    """The best of every plan that picks an action for each reading of the outcome."""
    readings = list({reading(*outcome) for outcome in space.outcomes})
    plans = (dict(zip(readings, p, strict=True)) for p in product(table, repeat=len(readings)))
    return min(space.mean(lambda *o, plan=plan: table[plan[reading(*o)]][o[0]]) for plan in plans)


@story
def worth_a_swab(start, harm, hit):
    child = retested(start, hit, 0.1)
    table = {"treat": {"true": 0, "false": 1}, "withhold": {"true": harm, "false": 0}}
    yield expected_losses(child, table, "no")["withhold"]
    blind = expected_losses(child, table)
    assert only_least(blind) == "treat"
    helps = least_loss(child, table, lambda state, swab: swab) < blind["treat"]
    yield "Yes, because a negative" if helps else "No, because she would"


@story
def price_of_an_inspection(risk, repair, extra, hit, noise):
    van = retested(risk, hit, noise)
    table = {"used": {"true": repair, "false": 0}, "guaranteed": {"true": extra, "false": extra}}
    blind = least_loss(van, table, lambda state, report: "nothing")
    yield blind
    yield blind - least_loss(van, table, lambda state, report: state)
    yield blind - least_loss(van, table, lambda state, report: report)


def is_computed(part):
    """Whether anything but the author's plain say-so decides the key."""
    spec_says = [choice.get("correct", "false") for choice in part.get("choices", [])]
    return "answer" in part or "table" in part or not set(spec_says) <= {"true", "false"}


def answers_from_story(question):
    work = STORIES[question.id]
    shown = [question.values.by_name[name] for name in signature(work).parameters]
    return list(work(*(int(x) if x.denominator == 1 else x for x in shown)))


def test_every_question_has_a_story_and_every_story_a_question():
    assert STORIES.keys() == TEMPLATES.keys()


@pytest.mark.parametrize("id", TEMPLATES)
def test_keys_agree_with_the_story(id):
    template = TEMPLATES[id]
    drawn = list(islice(variants(template, "keys"), DRAWS)) if template.varies else []
    assert len(drawn) > 1 or not template.varies
    for question in [template.as_written, *drawn]:
        parts = zip(
            template.spec["parts"], question.parts, answers_from_story(question), strict=True
        )
        for spec, part, answer in parts:
            where = f"{part.prompt.ask} with {dict(question.drawn)}"
            if answer is REASONED:
                assert not is_computed(spec), where
            elif part.prompt.choices:
                named = [choice.text.startswith(answer) for choice in part.choices]
                assert [choice.correct for choice in part.choices] == named, where
            else:
                numbers = list(answer) if part.prompt.sheet else [answer]
                assert [key.value for key in part.keys] == numbers, where


@pytest.mark.parametrize(
    ("id", "index", "published"),
    [
        ("five-dice", 1, [Fraction(20, 51)]),
        ("two-urns-two-reds", 1, [0.75]),
        ("rock-from-space", 0, [0.75]),
        ("fine-grid-coin", 0, [0.93626]),
        ("fine-grid-coin", 1, [0.80397]),
        ("fine-grid-coin", 2, [0.48, 0.99]),
    ],
)
def test_the_classics_keep_their_known_answers(id, index, published):
    keys = TEMPLATES[id].as_written.parts[index].keys
    assert [float(key.value) for key in keys] == pytest.approx(published, abs=5e-6)
