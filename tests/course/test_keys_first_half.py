"""Every computed key from conditional probability to odds, found again by listing outcomes.

Each function below acts out the story of the question that it is named for, and gives one entry
for each part: a number, a list of numbers, the opening words of the right choice, or WORDS for a
choice that involves no calculation.
"""

from fractions import Fraction
from itertools import islice, permutations
from types import SimpleNamespace

import pytest
from sample_space import chance, either, experiment, no, population, times, uniform, weighted
from support import ROOT

from tutor.authoring.variants import variants
from tutor.bank.load import load_bank
from tutor.bank.question import ChoicePart

TOPICS = ("conditional", "total-probability", "bayes-theorem", "prediction", "odds")
COURSE = load_bank(ROOT / "question_bank")
TEMPLATES = {id: t for id, t in COURSE.templates.items() if t.topic in TOPICS}
DRAWS = 6
WORDS = object()
STORIES = {}
HALF = Fraction(1, 2)
DIE = uniform(1, 2, 3, 4, 5, 6)


def story(function):
    STORIES[function.__name__.replace("_", "-")] = function
    return function


def signs(cases, rates, yes="yes", repeats=1):
    """A case is picked, and then shows a sign or not, at its own rate, so many times."""
    return experiment(cases, *[lambda case, *_: chance(rates[case], yes, "no")] * repeats)


def two_from(**counts):
    """Every ordered pair of different things from a bag, by kind."""
    things = [kind for kind, count in counts.items() for _ in range(int(count))]
    return population(uniform(*permutations(things, 2)))


def at(index, entry):
    return lambda *outcome: outcome[index] == entry


def sheet(space, rows, data):
    priors, likelihoods, numerators, posteriors = space.table(rows, data)
    return [*priors, *likelihoods, *numerators, space.p(data), *posteriors]


def compared(x, y, above, below, same):
    return above if x > y else below if x < y else same


def nearest(x, *options):
    return min(options, key=lambda option: abs(Fraction(option) - x))


# Conditional probability


@story
def animal_shelter(v):
    s = population(
        {
            ("cat", "young"): v.young_cats,
            ("cat", "old"): v.old_cats,
            ("dog", "young"): v.young_dogs,
            ("dog", "old"): v.old_dogs,
        }
    )
    return s.p("cat"), s.p("young", "cat"), s.p("cat", "young")


@story
def two_dice(v):
    s, red, total = experiment(DIE, DIE), at(0, v.red), lambda a, b: a + b == v.total
    return s.p(total), s.p(total, red), s.p(red, total)


@story
def music_and_film(v):
    s = overlapping("music", v.music, "film", v.film, v.both)
    return s.p("film", "music"), s.p("film", no("music"))


def overlapping(a, share_a, b, share_b, both):
    alone = {(a,): share_a - both, (b,): share_b - both}
    return population({(a, b): both, **alone, (): 1 - both - sum(alone.values())})


@story
def home_and_away(v):
    results = [(place, end) for place in ("home", "away") for end in ("won", "drawn", "lost")]
    s = population({result: getattr(v, "_".join(result)) for result in results})
    return s.p(["away", "won"]), s.p("home", either("won", "drawn"))


@story
def socks_in_the_dark(v):
    s = two_from(black=v.black, grey=v.grey)
    return s.p(at(1, "black"), at(0, "black")), s.p(times(2, "black"))


@story
def loyalty_card(v):
    s = overlapping("card", v.card, "cake", v.cake, v.both)
    return [compared(s.p("cake", "card"), s.p("cake"), "It raises", "It lowers", "Nothing")]


@story
def two_children(v):
    child = uniform("girl", "boy")
    s, both = experiment(child, child, uniform(0, 1)), times(2, "girl")
    at_the_door = lambda *family: family[family[2]] == "girl"  # noqa: E731
    return s.p(both, at(0, "girl")), s.p(both, "girl"), s.p(both, at_the_door)


@story
def two_repair_shops(v):
    jobs = {
        ("Ada", "cracked"): (19, 20),
        ("Ada", "soaked"): (40, 80),
        ("Ben", "cracked"): (72, 80),
        ("Ben", "soaked"): (6, 20),
    }
    s = population(
        {(*job, "mended"): won for job, (won, _) in jobs.items()}
        | {job: tried - won for job, (won, tried) in jobs.items()}
    )
    (best,) = {
        max(("Ada", "Ben"), key=lambda shop: s.p("mended", [shop, fault]))
        for fault in ("cracked", "soaked")
    }
    return s.p("mended", "Ada"), f"{best}'s, whichever"


# Total probability


@story
def links_in_email(v):
    kinds = chance(v.spam_share, "spam", "genuine")
    s = signs(kinds, {"spam": v.spam_links, "genuine": v.genuine_links}, "link")
    return s.p(["spam", "link"]), s.p(["genuine", "link"]), s.p("link")


@story
def weighted_not_plain(v):
    rates = {"local": v.local, "express": v.express}
    low, middle, high = sorted([v.local, v.express, (v.local + v.express) / 2])
    overall = [signs(weighted({"local": n, "express": 1}), rates).p("yes") for n in (2, 9, 99)]
    ((start, end),) = [
        (a, b) for a, b in [(low, middle), (middle, high)] if all(a < x < b for x in overall)
    ]
    return [f"Between {100 * start}% and {100 * end}%"]


@story
def meadow_seed(v):
    packet = {"poppy": v.poppies, "daisy": v.daisies, "clover": 1 - v.poppies - v.daisies}
    rates = {"poppy": v.poppy_rate, "daisy": v.daisy_rate, "clover": v.clover_rate}
    return [signs(packet, rates).p("yes")]


@story
def second_serve(v):
    def point(first, second):
        wins = v.first_wins if first == "in" else v.second_wins if second == "in" else 0
        return chance(wins, "won", "lost")

    s = experiment(chance(v.first_in, "in", "out"), chance(v.second_in, "in", "out"), point)
    return s.p(times(2, "out")), s.p("won")


@story
def two_days_ahead(v):
    def tomorrow(*days):
        return chance(v.after_wet if days[-1] == "wet" else v.after_dry, "wet", "dry")

    return [experiment(uniform("wet"), tomorrow, tomorrow).p(at(2, "wet"))]


@story
def second_in_line(v):
    s = two_from(wins=v.prizes, loses=v.tickets - v.prizes)
    return s.p(at(1, "wins"), at(0, "loses")), s.p(at(1, "wins"))


@story
def private_survey(v):
    def yeses(dodgers):
        return experiment(chance(dodgers, "dodged", "paid"), DIE).p(either(1, 2, "dodged"))

    (share,) = [x for x in (Fraction(n, 100) for n in range(101)) if yeses(x) == v.said_yes]
    return yeses(v.supposed), share


# Bayes' theorem


@story
def suppliers(v):
    s = signs(chance(v.share, 1, 2), {1: v.first_bad, 2: v.second_bad}, "bad")
    return s.p("bad"), s.p(1, "bad")


@story
def bird_at_the_feeder(v):
    birds = chance(v.marsh_share, "marsh", "willow")
    s = signs(birds, {"marsh": v.marsh_spot, "willow": v.willow_spot}, "spot")
    return sheet(s, birds, "spot"), s.p("marsh", no("spot"))


@story
def late_for_work(v):
    late = {"car": v.by_car, "bus": v.by_bus, "train": v.by_train}
    s = signs(uniform(*late), late, "late")
    return s.p("car", "late"), sheet(s, late, no("late"))


@story
def naming_the_hypotheses(v):
    return WORDS, experiment(weighted({"fresh": 3, "half used": 2, "flat": 1})).p("fresh")


@story
def wedding(v):
    year = weighted({"rain": v.wet_days, "dry": 365 - v.wet_days})
    s = signs(year, {"rain": v.hit, "dry": v.false_alarm}, "forecast")
    assert s.p("dry", "forecast") > HALF  # as the explanation says
    return [s.p("rain", "forecast")]


@story
def blood_test(v):
    people = chance(v.prevalence, "sick", "well")
    s = signs(people, {"sick": v.catches, "well": v.false_alarm}, "positive")
    assert s.p("well", "positive") > HALF  # as the second part says
    return s.p("sick", "positive"), WORDS


@story
def insurance_claims(v):
    shares = weighted({"car": 70, "van": 20, "bike": 10})
    claims = {kind: getattr(v, f"{kind}_claims") for kind in shares}
    s = population(
        {(kind, "claim"): claims[kind] for kind in shares}
        | {(kind,): shares[kind] - claims[kind] for kind in shares}
    )
    return [s.p("van", "claim")]


@story
def cancelled_gym(v):
    s = overlapping("leaves", v.leavers, "absent", v.all_absent, v.leavers * v.leavers_absent)
    return [s.p("leaves", "absent")]


@story
def taxi_cab(v):
    s = experiment(chance(v.blue_share, "blue", "green"), chance(v.accuracy, "right", "wrong"))
    return [s.p("blue", either(["blue", "right"], ["green", "wrong"]))]


@story
def knew_or_guessed(v):
    s = experiment(chance(v.known, "knew", "guessed"), uniform(*range(int(v.options))))
    return [s.p("guessed", either("knew", 0))]


@story
def internet_down(v):
    faults = {"router": v.router_share, "cable": v.cable_share}
    faults["provider"] = 1 - sum(faults.values())
    s = signs(faults, {"router": v.with_router, "cable": v.with_cable, "provider": 0.9})
    likeliest = max(faults, key=lambda fault: s.p(fault, "yes"))
    return sheet(s, faults, "yes"), f"{'At' if likeliest == 'provider' else 'In'} the {likeliest}"


@story
def lost_drone(v):
    places = {"wood": v.in_wood, "field": v.in_field, "marsh": 1 - v.in_wood - v.in_field}
    s = experiment(places, chance(v.finds, "sharp-eyed", "careless"))
    return [s.p("field", no(["wood", "sharp-eyed"]))]


@story
def monty_hall(v):
    knowing = experiment(uniform(1, 2, 3), lambda prize: uniform(*{2, 3} - {prize}))
    guessing = experiment(uniform(1, 2, 3), uniform(2, 3))
    return [s.p(at(0, 2), [at(1, 3), no(at(0, 3))]) for s in (knowing, guessing)]


# Prediction


@story
def estimative_words(v):
    risk = experiment(weighted({"dizzy": v.affected, "fine": v.patients - v.affected})).p("dizzy")
    scale = {"Likely": 50, "Frequent": 10, "Occasional": 1, "Rare": 0}
    assert 100 * risk not in scale.values()  # the scale does not say where its boundaries go
    return next(word for word, floor in scale.items() if 100 * risk > floor), WORDS


@story
def online_seller(v):
    sellers = chance(v.careful_share, "careful", "sloppy")
    s = signs(sellers, {"careful": v.careful_late, "sloppy": v.sloppy_late}, "late", 2)
    first = at(1, "late")
    return s.p(first), s.p("sloppy", first), s.p(at(2, "late"), first)


def tosses(v, count):
    return signs(uniform("A", "B", "C"), {"A": HALF, "B": v.b, "C": v.c}, "heads", count)


def heads_in_five(count):
    return lambda coin, *results: results[:5].count("heads") == count


@story
def three_coins(v):
    s, first = tosses(v, 2), at(1, "heads")
    return s.p(first), *(s.p(coin, first) for coin in "ABC"), s.p(at(2, "heads"), first)


@story
def three_coins_best_guess(v):
    after_one, after_four = (tosses(v, 6).p(at(6, "heads"), heads_in_five(n)) for n in (1, 4))
    tenths = [f"0.{digit}" for digit in range(10)]
    return nearest(after_one, *tenths), nearest(after_four, *tenths), after_four


@story
def three_coins_five_tosses(v):
    s, seen = tosses(v, 6), heads_in_five(1)
    return s.p(seen), *(s.p(coin, seen) for coin in "ABC"), s.p(at(6, "heads"), seen)


@story
def order_of_tosses(v):
    s = tosses(SimpleNamespace(b=0.6, c=0.9), 6)
    ana, raj = ([heads_in_five(1), at(place, "heads")] for place in (1, 5))
    return [
        compared(s.p(event, ana), s.p(event, raj), "Ana", "Raj", "Neither")
        for event in ("A", at(6, "heads"))
    ]


@story
def restocked_lake(v):
    tenth = Fraction(1, 10)
    lakes = {
        "restocked": {"trout": v.trout_rate, "perch": 9 * tenth - v.trout_rate, "pike": tenth},
        "untouched": {"trout": tenth, "perch": v.perch_rate, "pike": 9 * tenth - v.perch_rate},
    }
    s = experiment(chance(v.restocked_chance, *lakes), *[lambda lake, *_: lakes[lake]] * 2)
    kinds = ("trout", "perch", "pike")
    return [s.p(at(1, k)) for k in kinds], [s.p(at(2, k), at(1, "trout")) for k in kinds]


@story
def carrier_mother(v):
    mothers = chance(v.risk, "carrier", "clear")
    s = signs(mothers, {"carrier": HALF, "clear": 0}, "affected", int(v.sons) + 1)
    return [s.p(at(-1, "affected"), lambda mother, *sons: "affected" not in sons[:-1])]


@story
def backup_drives(v):
    batch = chance(v.flawed_share, "flawed", "sound")

    def drive(kind):
        return chance(v.flawed_fails if kind == "flawed" else v.sound_fails, "fails", "lasts")

    together = experiment(batch, drive, lambda kind, _: drive(kind)).p(times(2, "fails"))
    apart = experiment(batch, drive, batch, lambda *path: drive(path[2])).p(times(2, "fails"))
    return together, compared(together, apart, "Yes", "No, as that", "No, as each")


@story
def penalty_taker(v):
    players = chance(v.belief, "specialist", "ordinary")
    s = signs(players, {"specialist": v.specialist_rate, "ordinary": v.ordinary_rate}, "goal", 4)
    missed = no(at(1, "goal"))
    next_two = [s.p(lambda *o, n=n: o[2:4].count("goal") == n, missed) for n in range(3)]
    return next_two, s.p(lambda *o: o[2:].count("goal") >= 2, missed)


@story
def run_of_sixes(v):
    dice = weighted({"loaded": 1, "fair": v.dice - 1})
    s = signs(dice, {"loaded": HALF, "fair": Fraction(1, 6)}, "six", int(v.sixes) + 1)
    after = s.p(at(-1, "six"), lambda die, *rolls: set(rolls[:-1]) == {"six"})
    return compared(after, s.p(at(-1, "six")), "Raised", "Lowered", "Nothing"), after


# Odds


@story
def die_odds(v):
    die = experiment(uniform(*range(1, int(v.sides) + 1)))
    coin = experiment(uniform("heads", "tails"))
    return coin.odds("heads"), die.odds(4), f"{die.odds(no(4))} to 1 against"


@story
def race_day(v):
    thistle = experiment(weighted({"wins": v.wins, "loses": v.losses}))
    return thistle.p("wins"), experiment(chance(v.chance, "wins", "loses")).odds("wins")


@story
def three_candidates(v):
    s = experiment({"Diaz": v.diaz, "Evans": v.evans, "Fox": 1 - v.diaz - v.evans})
    return s.odds("Diaz", against="Evans"), s.odds("Evans")


@story
def stolen_card(v):
    cards = weighted({"stolen": 1, "safe": v.against})
    s = signs(cards, {"stolen": v.stolen_rate, "safe": v.safe_rate})
    return s.factor("stolen", "yes"), s.odds("stolen", "yes"), s.p("stolen", "yes")


@story
def screening(v):
    def result(state):
        if state == "sick":
            return chance(v.misses, "negative", "positive")
        return chance(v.false_alarm, "positive", "negative")

    s = experiment(chance(v.prevalence, "sick", "well"), result)
    factor, posterior = s.factor("sick", "positive"), s.p("sick", "positive")
    strength = "Strong" if factor > 10 else "Weak"
    verdict = f"{strength} evidence, {'but' if posterior < HALF else 'so'}"
    return s.odds("sick"), factor, s.odds("sick", "positive"), s.p("positive"), posterior, verdict


@story
def dog_that_did_not_bark(v):
    crates = chance(v.hunch, "contraband", "clean")
    s = signs(crates, {"contraband": v.barks_guilty, "clean": v.barks_clean}, "bark")
    return s.factor("contraband", no("bark")), s.odds("contraband", no("bark"))


@story
def marfan(v):
    s = experiment(
        weighted({"marfan": 1, "other": 14_999}),
        lambda who: chance(0.7 if who == "marfan" else 0.07, "eyes", "clear"),
        lambda who, _: chance(0.9 if who == "marfan" else 0.1, "wrist", "clear"),
    )
    after = [f("marfan", seen) for seen in ("eyes", ["eyes", "wrist"]) for f in (s.odds, s.p)]
    return s.odds("marfan"), s.factor("marfan", "eyes"), *after


@story
def blood_types(v):
    stranger = {"O": v.o, "AB": v.ab, "other": 1 - v.o - v.ab}

    def factor(suspect):
        s = experiment(
            uniform("there", "elsewhere"),  # any prior gives the same factor
            lambda where: uniform(suspect) if where == "there" else stranger,
            stranger,
        )
        return s.factor("there", ["O", "AB"])

    effect = compared(factor("O"), 1, "They raise", "They lower", "Nothing")
    return factor("O"), effect, factor("AB")


@story
def prosecutors_fallacy(v):
    islanders = weighted({"thief": 1, "innocent": v.others})
    s = signs(islanders, {"thief": 1, "innocent": 1 / v.rarity}, "match")
    assert s.p("innocent", "match") > HALF  # as the defence says
    return WORDS, s.odds("thief", "match"), WORDS


@story
def extraordinary_claim(v):
    # Any data that leaves her at the standard will do: here, the share of each case that shows it.
    before = weighted({"planet": 1, "noise": v.against})
    rates = {"planet": v.standard, "noise": (1 - v.standard) / v.against}
    s = signs(before, rates)
    assert s.p("planet", "yes") == v.standard
    return [s.factor("planet", "yes")]


def is_computed(part):
    """Whether the tutor works the key out, as against the author's saying which choice is right."""
    if not isinstance(part, ChoicePart):
        return True
    conditions = [choice.condition for choice in part.choices if choice.condition is not None]
    stated = all(getattr(c, "operator", "") in ("true", "false") for c in conditions)
    return part.answer is not None or not stated


def test_every_story_has_its_question():
    assert STORIES.keys() <= TEMPLATES.keys()


@pytest.mark.parametrize("id", TEMPLATES)
def test_keys_agree_with_the_sample_space(id):
    template = TEMPLATES[id]
    for question in (template.as_written, *islice(variants(template, "keys"), DRAWS)):
        values = SimpleNamespace(**question.values.by_name)
        found = STORIES[id](values) if id in STORIES else [WORDS] * len(question.parts)
        for number, (part, expected) in enumerate(zip(question.parts, found, strict=True), 1):
            where = f"part {number} with {dict(question.drawn)}"
            if expected is WORDS:
                assert not is_computed(part), f"{where} has no independent check"
            elif isinstance(part, ChoicePart):
                right = [choice.correct for choice in part.choices]
                assert right == [c.text.startswith(expected) for c in part.choices], where
            else:
                numbers = expected if isinstance(expected, list) else [expected]
                assert [key.value for key in part.keys] == numbers, where


@pytest.mark.parametrize("id", TEMPLATES)
def test_a_question_has_its_credit_and_its_help(id):
    template = TEMPLATES[id]
    assert template.spec["source"]
    for part in template.as_written.parts:
        choices = part.choices if isinstance(part, ChoicePart) else ()
        assert all(choice.correct or choice.feedback for choice in choices)
        if choices or any(key.quantity is None for key in part.keys):
            assert part.hints and part.explanation


def test_neither_length_nor_place_gives_a_choice_away():
    parts = [p for t in TEMPLATES.values() for p in t.as_written.parts if p.prompt.choices]
    by_luck = sum(Fraction(1, len(part.choices)) for part in parts)

    def score(rank):
        """The marks of a student who always picks the top-ranked choice, guessing among ties."""
        total = 0
        for part in parts:
            ranks = [rank(i, choice.text) for i, choice in enumerate(part.choices)]
            picked = [c for c, r in zip(part.choices, ranks, strict=True) if r == max(ranks)]
            total += Fraction(sum(choice.correct for choice in picked), len(picked))
        return total

    ranks = {
        "longest": lambda i, text: len(text),
        "shortest": lambda i, text: -len(text),
        "last": lambda i, text: i,
        **{letter: lambda i, text, n=n: i == n for n, letter in enumerate("abc")},
    }
    scores = {name: float(score(rank) / by_luck) for name, rank in ranks.items()}
    assert max(scores.values()) < 1.3, scores
