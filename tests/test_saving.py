"""Every chat can be saved at any line, and goes on in a new object as if nothing had happened."""

import json
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from support import ROOT, SAMPLE, KeptInMemory, write

from tutor.bank.load import built_in_glossary, load_bank
from tutor.classroom.paper import read_paper
from tutor.dialogue.conversation import Conversation
from tutor.dialogue.explore import Explorer
from tutor.dialogue.own_problem import OwnProblem
from tutor.errors import TutorError
from tutor.progress.history import History
from tutor.progress.memory_store import MemoryStore
from tutor.progress.records import Answer, PartOutcome, Review
from tutor.sessions.drill.items import Dealer, usual_pool
from tutor.sessions.drill.session import Drill
from tutor.sessions.forecast.game import find_game, restored_game
from tutor.sessions.forecast.session import Forecasting
from tutor.sessions.practice.next_question import Planner
from tutor.sessions.practice.session import Practice
from tutor.sessions.quiz.desk import HandInDesk
from tutor.sessions.quiz.session import Sitting
from tutor.sessions.recording import Recorder
from tutor.teaching.explaining.solutions import typed_key

COURSE, BANK, GLOSSARY = load_bank(), load_bank(SAMPLE), built_in_glossary()
NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)
GUESSES = ["0.5", "0.25", "1/3", "0.1", "a", "b", "0.5 0.5", "1/3 1/3 1/3", "", "what"]
GUESSES += ["the prior is 0.5", "total = 0.1", "P(H|D) = 0.2", "prior = 1/3\n0.4"]
ASKING = ["hint", "hint", "steps", "steps", "yes", "why", "back", "tree", "repeat", "skip"]


def check(make, line_for, seed, length=16, remake=None):
    """One chat hears a whole script, and works ahead. Another is made anew before every line."""
    random, steady, reloaded = Random(seed), make(0), make(1)
    assert steady.start() == reloaded.start()
    for _ in range(length):
        line, saved = line_for(steady, random), json.loads(json.dumps(reloaded.saved()))
        assert saved == reloaded.saved()
        reloaded = remake(saved) if remake else make(1)
        reloaded.restore(saved)
        assert (reloaded.status(), reloaded.words()) == (steady.status(), steady.words())
        steady.prepare()
        assert reloaded.hear(line) == steady.hear(line), line
        assert reloaded.done == steady.done
        if steady.done:
            return
    assert reloaded.leave() == steady.leave()


def in_conversation(conversation, random):
    """Often right, or a slip away from it, so that scripts reach late steps and cells."""
    turn, chance = conversation.turn, random.random()
    if chance < 0.5 or conversation.done:
        return random.choice([*GUESSES, *ASKING, *ASKING, "solution"])
    slip = random.choice([1, 1, 1, 0.8, 1.04])
    if steps := turn.open_steps:
        return f"{float(steps.steps[len(steps.typed)].key.value) * slip:.4g}"
    if turn.walkthrough and turn.walkthrough.off is not None and chance < 0.8:
        return str(turn.walkthrough.steps[turn.walkthrough.off].key.value)
    if not turn.part.keys or turn.part.prompt.choices:
        return typed_key(turn.part)
    slip = slip if turn.sheet else random.choice([1, 0.8, 0.8])
    return f"{float(turn.part.keys[turn.sheet.filled if turn.sheet else 0].value) * slip:.4g}"


def in_explorer(explorer, random):
    model = explorer.scope.model
    row = random.choice(model.hypotheses)
    seen = random.choice([o for test in model.tests.values() for o in test.outcomes])
    asking = [f"P({row} | {seen})", f"P({seen} | {row})", f"P({row})", f"P({seen})"]
    changing = [f"P({row}) = 30%", f"P({seen} | {row}) = 0.4", "prevalence = 0.2", "reset"]
    return random.choice([*asking, *changing, "table", "working", "bars", "simulate 30"])


@pytest.mark.parametrize("template", COURSE.select(), ids=lambda template: template.id)
def test_a_conversation(template):
    check(
        lambda _: Conversation(template.as_written, lambda: GLOSSARY), in_conversation, template.id
    )


@pytest.mark.parametrize("seed", range(12))
def test_exploring(seed):
    template = BANK.template(["screening", "three-coins", "suppliers"][seed % 3])
    check(lambda _: Explorer(template, template.as_written, Random(1)), in_explorer, seed)


@pytest.mark.parametrize("seed", range(8))
def test_an_own_problem(seed):
    def line_for(chat, random):
        if chat.explorer:
            return in_explorer(chat.explorer, random)
        if chat.interview.asking.kind == "text":
            return random.choice(["wet, dry", "wet, dry", "cloud", "cloud", "!"])
        return random.choice(["1/3", "0", "equal", "rest", "rest", "7"])

    check(lambda _: OwnProblem(Random(1), print), line_for, seed, 30)


def recorded(store):
    """Without ids, which are random."""
    return [row[1:] for kind in (Answer, PartOutcome, Review) for row in store.rows(kind)]


def practice(store, seed=None, pause=False, bank=BANK):
    recorder = Recorder(History(store, lambda: NOON), bank)
    return Practice(bank, Planner(bank.select(), recorder, seed, "course"), dict, pause=pause)


@pytest.mark.parametrize("seed", range(12))
def test_practice(seed):
    def line_for(chat, random):
        if chat.explorer:
            return "done" if random.random() < 0.3 else in_explorer(chat.explorer, random)
        if random.random() < 0.25:
            return random.choice(
                ["explore", "explore", "another", "next", "solution", "solution", "progress"]
            )
        return in_conversation(chat.conversation, random)

    stores = MemoryStore(), MemoryStore()
    check(lambda n: practice(stores[n], seed, pause=seed % 2), line_for, seed, 40)
    assert recorded(stores[0]) == recorded(stores[1]) != []


def test_practice_after_a_change_of_topic():
    lines = iter(["hint", "can we move on to odds", "yes", "next", "topic 1", "next", "next"])
    stores = MemoryStore(), MemoryStore()
    check(lambda n: practice(stores[n], 1, bank=COURSE), lambda *_: next(lines), 1, 7)


@pytest.mark.parametrize("seed", range(10))
def test_a_drill(seed):
    stores, now = (MemoryStore(), MemoryStore()), [NOON]

    def make(n):
        recorder = Recorder(History(stores[n], lambda: now[0]), BANK)
        templates = BANK.select()[: 1 + seed % 4]
        dealer = Dealer(usual_pool(templates, recorder), Random(seed))
        return Drill(dealer, recorder, 6, 50 if seed % 3 else None, patient=seed % 2)

    def line_for(chat, random):
        now[0] += timedelta(seconds=7)
        if not chat.item:
            return random.choice(["yes", "yes", "why"])
        near = [f"{float(key.value) * 1.04:.4g}" for key in chat.item.part.keys[:1]]
        return random.choice(
            [typed_key(chat.item.part), *near, *near, "0.5", "what", "why", "skip"]
        )

    check(make, line_for, seed, 25)
    assert recorded(stores[0]) == recorded(stores[1]) != []


@pytest.mark.parametrize("seed", range(4))
def test_forecasting(seed):
    history = History(MemoryStore(), lambda: NOON)
    check(
        lambda _: Forecasting(find_game(BANK.select(), 6, Random(seed)), history, 6, Random(seed)),
        lambda _, random: random.choice(["0.3", "0.8", "hint", "repeat", "what"]),
        seed,
        remake=lambda saved: Forecasting(restored_game(BANK.select(), saved), history, 1, Random()),
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_paper(seed):
    paper = read_paper(ROOT / "tests/data/paper-v1.json")
    stores = KeptInMemory(), KeptInMemory()
    lines = [*GUESSES, "back", "skip", "clear", "go 1.1", "go 2", "1.2", "submit", "review"]
    check(
        lambda n: Sitting(paper, HandInDesk(stores[n], paper, "ada", lambda: NOON), seed % 3 == 0),
        lambda _, random: random.choice(lines),
        seed,
        30,
    )
    first, second = ({**store.handin, "attempt": ""} for store in stores)
    assert first == second
    assert first["time"].startswith("2027-03-01T12:00:00.0")


def test_a_session_is_not_restored_onto_other_answers(tmp_path):
    text = "questions: [{id: sum, parts: [{ask: 'Well?', answer: 1 + N}]}]"
    before, after = (load_bank(write(tmp_path, text.replace("N", n))) for n in "12")
    (session := practice(MemoryStore(), bank=before)).start()
    with pytest.raises(TutorError, match="'sum' has been edited"):
        practice(MemoryStore(), bank=after).restore(session.saved())
