"""Every kind of line, on every part of the course: the processor time to a rendered reply."""

from collections import defaultdict
from statistics import median, quantiles
from time import thread_time

from measure import ms

from tutor.bank.load import load_bank
from tutor.progress.history import History
from tutor.progress.memory_store import MemoryStore
from tutor.progress.records import local_time
from tutor.sessions.practice.next_question import Planner
from tutor.sessions.practice.session import Practice
from tutor.sessions.recording import Recorder
from tutor.teaching.pictures.names import PICTURE_NAMES
from tutor.terminal.render import render
from tutor.terminal.screen import look

ON_EACH_PART = [
    *("0.31", "hint", "hint", "why", "what does the prior mean here", "the prior is 0.2"),
    *("i dont get it", "picture", *PICTURE_NAMES, "example", "setup", "back", "steps", "back"),
    "solution",
]
AFTERWARDS = ["explore", "working", "simulate", "done", "progress", "another", "easier", "harder"]


def replies(bank, template):
    """As in a terminal, the tutor may work ahead between lines, while the student reads."""
    recorder = Recorder(History(MemoryStore(), local_time), bank)
    course = bank.select()
    planner = Planner(course, recorder, None, "course")
    planner.asked = set(course[: course.index(template)])
    chat = Practice(bank, planner, lambda: bank.glossary, pause=True)
    chat.start()

    def timed(line):
        chat.prepare()
        chat.warm_up()
        start = thread_time()
        render(chat.hear(line), look())
        return thread_time() - start

    while not chat.conversation.done:
        turn = chat.conversation.turn
        for line in ON_EACH_PART:
            if not turn.ending:
                yield line, timed(line)
    for line in [*AFTERWARDS, "next"]:
        if not chat.done:
            yield line, timed(line)


def every_reply(folder, step=1):
    load_bank(cache=folder)
    by_line = defaultdict(list)
    for id in list(load_bank(cache=folder).templates)[::step]:
        bank = load_bank(cache=folder)  # as after a launch, nothing is built yet
        for line, time in replies(bank, bank.template(id)):
            by_line[line].append((time, id))
    times = [time for found in by_line.values() for time, _ in found]
    slow = sum(time > 0.1 for time in times)
    yield (
        f"{len(times):,} replies: median {ms(median(times))}, "
        f"99th percentile {ms(quantiles(times, n=100)[-1])}; {slow} over 100 ms"
    )
    for line, found in sorted(by_line.items(), key=lambda item: max(item[1]), reverse=True):
        worst = ", ".join(f"{id} {ms(time)}" for time, id in sorted(found, reverse=True)[:3])
        yield f"{line}: median {ms(median(time for time, _ in found))}; {worst}"
