"""Each kind of chat, opened on a question of the course."""

import re
from datetime import UTC, datetime
from random import Random

from support import ROOT, KeptInMemory

from tutor.bank.load import built_in_glossary, load_bank
from tutor.classroom.paper import read_paper
from tutor.dialogue.conversation import Conversation
from tutor.dialogue.explore_events import explorer_for
from tutor.dialogue.own_problem import OwnProblem
from tutor.progress.history import History
from tutor.progress.memory_store import MemoryStore
from tutor.sessions.drill.items import Dealer, usual_pool
from tutor.sessions.drill.session import Drill
from tutor.sessions.forecast.game import COINS, find_game
from tutor.sessions.forecast.session import Forecasting
from tutor.sessions.practice.next_question import SINGLE, Planner
from tutor.sessions.practice.session import Practice
from tutor.sessions.quiz.desk import HandInDesk
from tutor.sessions.quiz.session import Sitting
from tutor.sessions.recording import Recorder

COURSE, GLOSSARY = load_bank(), built_in_glossary()
NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)


def recorder():
    return Recorder(History(MemoryStore(), lambda: NOON), COURSE)


def conversation(template):
    return Conversation(template.as_written, lambda: GLOSSARY)


def practice(template):
    return Practice(
        COURSE, Planner([template], recorder(), 1, SINGLE), lambda: GLOSSARY, pause=True
    )


def exploring(template):
    return explorer_for(template, template.as_written, Random(1), (), lambda: GLOSSARY)


def own_problem(_):
    return OwnProblem(Random(1), lambda file, bank: None, lambda: GLOSSARY)


def drill(template):
    kept = recorder()
    pool = usual_pool([template], kept) or usual_pool([COURSE.template("blood-test")], kept)
    return Drill(Dealer(pool, Random(1)), kept, 30, None, patient=True)


def forecast(_):
    return Forecasting(find_game([COINS], 30, Random(1)), recorder().history, 30, Random(1))


def paper(_):
    paper = read_paper(ROOT / "tests/data/paper-v2.json")
    return Sitting(paper, HandInDesk(KeptInMemory(), paper, "ada", lambda: NOON), False)


# With the lines that lead into each.
CHATS = {
    "question": (conversation, []),
    "steps": (conversation, ["steps"]),
    "setup": (conversation, ["setup"]),
    "practice": (practice, []),
    "explore": (exploring, []),
    "interview": (own_problem, []),
    "own": (own_problem, ["wet, dry", "equal", "cloud", "0.8", "0.3"]),
    "drill": (drill, []),
    "forecast": (forecast, []),
    "paper": (paper, []),
}


def names_for(template):
    question = template.as_written
    asked = re.findall(r"[^\W\d]\w*", " ".join(template.answers))
    modelled = list(question.scope.vocabulary.names)[:8] if question.scope.has_model else []
    told = re.findall(r"[a-z]{5,}", question.story)[:4]
    return [*asked, *asked, *modelled, *question.scope.values, *told, "A", "B", "wet", "cloud"]
