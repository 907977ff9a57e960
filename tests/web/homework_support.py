"""A homework, and a student who does it through an LMS that is a dictionary."""

import gzip
import re
from base64 import b64decode
from fractions import Fraction
from html import unescape
from zipfile import ZipFile

from support import tutor, write

from tutor.web.app import PageRequest, start_app

BANK = """
topics: {urns: {title: Urns}}
questions:
- id: urn
  topic: urns
  values: {n: {from: 11, to: 89, step: 1}}
  story: The urn is red with chance {n} in 100. Marked balls are 0.6 of a red urn, 0.2 of a blue.
  model:
    prior: {red: n/100, blue: rest}
    likelihood: {marked: {red: 0.6, blue: 0.2}, plain: rest}
  parts:
  - {ask: "How likely is a marked ball?", answer: P(marked)}
  - {ask: "Is it the red urn, if the ball is marked?", answer: P(red | marked), points: 3}
- id: fixed
  topic: urns
  parts:
  - {ask: "Two heads in two tosses?", answer: 1/4}
  - {ask: "Three heads in three tosses?", answer: 1/8}
- id: few
  topic: urns
  values: {n: [11, 23, 37]}
  story: It rains with chance {n} in 100.
  parts: [{ask: "Is it dry?", answer: 1 - n/100}]
- id: sheet
  topic: urns
  story: An urn is red or blue, and a marked ball is drawn.
  model:
    prior: {red: 1/4, blue: 3/4}
    likelihood: {marked: {red: 0.8, blue: 0.4}, plain: rest}
  parts: [{ask: Fill in the table., table: marked}]
"""
QUIZ = """
title: Week 3
bank: bank.yaml
questions: [{id: urn, points: 6}, fixed, few, sheet]
"""  # 1.5 and 4.5, 1 and 1, 1, 1: ten points
SCORE, STATE, STATUS = "cmi.core.score.raw", "cmi.suspend_data", "cmi.core.lesson_status"


def export(folder, quiz=QUIZ, bank=BANK, *options):
    write(folder, bank)
    out = folder / "homework.zip"
    result = tutor("export", "scorm", write(folder, quiz, "quiz.yaml"), "--out", out, *options)
    assert result.exit_code == 0, result.output
    return out


def content_of(package):
    page = ZipFile(package).read("index.html").decode()
    packed = re.search(r'data-file="content">(.*?)<', page)[1]
    return gzip.decompress(b64decode(packed)).decode()


def chance_in(text):
    return Fraction(int(re.findall(r"chance (\d+) in 100", text)[-1]), 100)


def urn_answers(text):
    marked = (red := chance_in(text)) * Fraction(3, 5) + (1 - red) / 5
    return str(marked), str(red * Fraction(3, 5) / marked)


class Sitting:
    def __init__(self, content, lms=None):
        self.content, self.app, self.text = content, start_app(content), ""
        self.lms = {"cmi.core.student_id": "ada"} | (lms or {})
        self.act("start")

    @property
    def score(self):
        return self.lms.get(SCORE)

    def _ask(self, **request):
        self.reply = self.app.reply(PageRequest(entries=dict(self.lms), **request))
        self.lms |= self.reply["entries"]
        state = self.lms.get(STATE, "")
        assert STATE not in self.reply["entries"] or (len(state) <= 4096 and state.isascii())
        self.text += (said := unescape(re.sub("<[^>]*>", " ", self.reply["html"])))
        return said

    def act(self, act):
        return self._ask(act=act)

    def say(self, *lines):
        return " ".join(self._ask(line=line) for line in lines)

    def elsewhere(self, content=None):
        return Sitting(content or self.content, self.lms)
