"""A term's histories on the built-in course, and a roster, for timing `class`.

python benchmarks/cohort_fixture.py FOLDER STUDENTS
"""

import sys
from datetime import timedelta
from pathlib import Path
from random import Random

from tutor.bank.load import load_bank
from tutor.progress.archive import Archive, dumped
from tutor.progress.records import GOOD, HARD, Answer, PartOutcome, Review, local_time, stamp
from tutor.sessions.recording import numbers_of
from tutor.teaching.mistakes.catalogue import CATALOGUE

WEEKS = 12
QUESTIONS = (20, 220)  # done in a term, with reviews: ten a week on average


def make_cohort(folder: Path, students: int) -> tuple[Path, Path]:
    """The folder of histories, and a roster that also has a tenth as many who sent none."""
    (uploads := folder / "histories").mkdir(parents=True)
    random, templates = Random(students), list(load_bank().templates.values())
    ids = [f"s{n:06}" for n in range(students + students // 10)]
    for id in ids[:students]:
        text = dumped(Archive(list(_term(templates, random)), []), id)
        (uploads / f"{id}.json").write_text(text, encoding="utf-8")
    rows = "".join(f"{id},Student {''.join(random.sample('abcdefghij', 6))}\n" for id in ids)
    (roster := folder / "roster.csv").write_text(f"ID,Name\n{rows}", encoding="utf-8")
    return uploads, roster


def _term(templates, random):
    count, skill, now = random.randint(*QUESTIONS), random.uniform(0.55, 0.95), local_time()
    mistakes, reached = list(CATALOGUE), 0
    for n in range(count):
        if is_new := reached < len(templates) and (not reached or random.random() < 0.6):
            reached += 1
        template = templates[reached - 1 if is_new else random.randrange(reached)]
        when = now - timedelta(weeks=WEEKS * (1 - n // 5 * 5 / count), minutes=-(n % 5))
        drawn, rating = numbers_of(template.as_written), GOOD
        for part, skills in enumerate(template.part_skills):
            made = ()
            if random.random() > skill:
                made, rating = (mistakes[int(random.expovariate(0.3)) % len(mistakes)],), HARD
                yield Answer(*stamp(when, template), part, drawn, "0.95", "wrong", made[0])
            yield Answer(*stamp(when, template), part, drawn, "0.0905", "correct")
            ending = ("practice", "correct", len(made), made)
            yield PartOutcome(*stamp(when, template), part, drawn, *ending, skills=tuple(skills))
        yield Review(*stamp(when, template), drawn, rating)


if __name__ == "__main__":
    print(*make_cohort(Path(sys.argv[1]), int(sys.argv[2])))
