"""The words round a number that do not change it. They come from a list: none is skipped over."""

import re
from typing import NamedTuple

from tutor.patterns import lazy_pattern

_INSIDE = r"(?:[^()]|\([^()]*\))*"
QUERY = lazy_pattern(rf"\b(?:p|pr|prob|o|bf|lr|odds|mean|loss) ?\({_INSIDE}\)")
_NOUN = (
    r"(?:probability|prob|chances?|odds|(?:bayes )?factor|likelihood(?: ratio)?|ratio|answer|ans)"
)
_TURNS = r"(?:against|not|no|never|\w+n't|less|more|fewer|most|least|half|twice|double)\b"
_OPENINGS = (
    "i|i'd|i'm|i'll|we|it|it's|its|that|that's|thats|there|there's|this|the|my|an?|is|are|was"
    "|would|should|must|will|be|think|thought|guess|guessing|believe|reckon|say|get|got|make"
    "|go with|comes? (?:out )?to|equals?|about|around|roughly|approximately|approx|circa|ca|of"
    "|exactly|just|maybe|perhaps|probably|like|so|then|well|ok|okay|oh|um+|uh+|hm+|er+|actually"
    "|sorry|oops|mean|meant|result|value|total|prior|posterior|predictive|final|expected|loss"
)
_CLOSINGS = (
    "i (?:think|guess|believe|reckon)|maybe|perhaps|probably|right|or so|-?ish|approximately"
    "|approx|roughly|exactly|likely|please|thanks|of (?:the time|them|people|cases|patients)"
    "|people|persons?|patients?|cases?|tests?|(?<!test )(?<!tests )positives?"
    "|tosses|flips|draws|rolls|days|dollars"
    "|pounds|euros"
)
_PRECISION = (
    r"(?:to )?\d ?(?:d\.? ?p|s\.? ?f|decimals?(?: places?)?|sig(?:nificant)?\.? ?fig(?:ure)?s?)\.?"
)
_LEAD = lazy_pattern(
    rf"(?:(?:{QUERY.pattern}|(?!per ?cent|pct)[^\W\d]\w*) ?[=≈](?!>)"
    rf"|{QUERY.pattern} ?(?::|is\b)"
    rf"|{_NOUN} (?:of|that)(?: (?!{_TURNS})[a-z']+){{1,14}}? (?:is|are|=)(?= ?(?:about )?[\d.(])"
    rf"|(?:{_NOUN}|{_OPENINGS})(?![\w'])(?! ?\([^()]*[a-z])(?:[,:]|\.(?= ))?|[-=]>|[≈~=→]) ?"
)
_TRAIL = lazy_pattern(
    rf" ?(?:[?…,;]|\.+|(?<![a-z])(?:{_NOUN}|{_CLOSINGS})"
    rf"|\((?:rounded|approx\.?|{_PRECISION})\)|(?<=[\d%]) {_PRECISION})$"
)
_SIDE = lazy_pattern(r" ?\b(against|for|in favou?r)$|^(against|for|in favou?r)\b:? ?")
_TIMES = lazy_pattern(r"(?<=[a-z\d]) ?(?:times(?: as| more)?|(?<![a-z])x|\*|-?fold)$|^[x*] ?(?=\d)")


class Said(NamedTuple):
    number: str
    side: str  # `for` or `against`, if it said so
    scale: str  # `odds` or `probability`, if it named just one of them


def without_chatter(text: str) -> Said:
    side, dropped = "", ""
    while True:
        if (found := _SIDE.search(text)) and not side:
            side = found[1] or found[2]
        elif not (found := _LEAD.match(text) or _TRAIL.search(text)):
            break
        dropped += f" {found[0]}"
        text = (text[: found.start()] + text[found.end() :]).strip()
    odds = bool(re.search(r"\bodds\b|\bo ?[(=]", dropped))
    chance = bool(re.search(r"\b(?:prob|chance)|\bpr? ?[(=]", dropped))
    return Said(text, side, "" if odds == chance else "odds" if odds else "probability")


def without_times(text: str) -> str:
    """A factor is also said as `20 times`, `20x` or `x20`."""
    return _TIMES.sub("", text)
