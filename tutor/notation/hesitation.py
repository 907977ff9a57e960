"""Doubt, apology and second thoughts round an answer. None of it changes what is answered."""

import re

_NOISE = (
    r"u+[hm]+|e+r+m*|h+m+|m+h*m+|o+h+|a+h+|o+k+(?:ay)?|well|so+|lol|haha+|ugh|oops|sorry|sry"
    r"|wait|hang on|hold on|actually|maybe|mayb|perhaps|probably|prolly"
    r"|possibly|surely|honestly"
    r"|hopefully|tbh|idk|dunno|then|now|please|pls|plz|sir|miss|yeah?|right|alright"
    r"|i(?: just| really)? (?:think|guess|believe|reckon|suppose|hope)"
    r"|(?:i'?m |i am )?(?:(?:really )?not (?:really |too |very |at all |totally |100% )?"
    r"|pretty |fairly |quite |almost |un)(?:sure|certain)(?: at all| about (?:it|this|that))?"
    r"|(?:i'?m|i am) (?:\d+% )?(?:sure|guessing|thinking)|i (?:do not|don'?t) (?:really )?know"
    r"|no (?:idea|clue)|(?:just |only )?(?:a |my )?(?:wild |total |best |random )?guess(?:ing)?"
    r"|(?:if |(?:i|this|it|that)(?:'?m|'?s| is| am)? )(?:(?:could|might|may) be |probably |its )?"
    r"(?:wrong|off)|(?:could|might|may|probably|prob)(?: be)? wrong|(?:my )?final answer"
)
_BEFORE = (
    rf"(?:{_NOISE}|but|and|no(?=[ ,]+(?:wait|sorry|actually|i meant?))|(?<=wait )no"
    r"|(?:is|was|isn'?t) (?:it|the answer)(?: just)?"
    r"|(?:could|would|might|should|will|can) (?:it|that|the answer) be"
    r"|(?:it|that)(?:'?s| is| was|'?d be| (?:could|would|might|should|must|has to) be)"
    r"|(?:could|would|might|should|must) be|(?:how|what) about"
    r"|(?:let'?s|let me) (?:say|try|go with)"
    r"|i(?:'?ll|'?d|'?m| am| will| would)?(?: gonna| going to)? (?:say|try|pick|choose|put"
    r"|go(?:ing)? (?:with|for)|g[eo]t|getting|keep getting|meant?|came up with|ended up with)"
    r"|(?:my|the) (?:final |best )?(?:answer|guess)(?: is| would be)|(?<=guess )is|(?<=answer )is"
    r"|(?:something|somewhere) (?:like|around)|my calc(?:ulator)? (?:says|gives|shows))"
)
_AFTER = (
    rf"(?:{_NOISE}|but|tho|though|again|this time|or something|or not|be right|fingers crossed"
    r"|is (?:my (?:final |best )?(?:guess|answer)|what i (?:got|get)|the answer|it)"
    r"|(?:is (?:that|this|it)|am i) (?:right|correct|ok|okay|close|it)|correct|isn'?t it"
    r"|yes|no|if i [a-z' ]+|(?:that|it|which) (?:seems|feels|looks|sounds) [a-z ]+)"
)
_GAP = r"(?:[\s,;!?…]|:(?!\d)|\.(?!\d)|-(?= ))"
_FACE = r"\s+(?:[:;]-?[()/|dp]|[\U0001f300-\U0001faff]+)$"
_LONGEST = 300


def without_hesitation(text: str) -> str:
    """`um i think maybe 0.09? not sure` is `0.09`. A denial such as `not 0.09` stays."""
    if len(text) > _LONGEST or not re.search(r"[^\W\d]{2}|\s\D+$", text):
        return text
    text, start = re.sub(_FACE, "", text, flags=re.I), 0
    before = re.compile(rf"{_BEFORE}(?:{_GAP}+|$)", re.I)
    while found := before.match(text, start):
        start = found.end()
    if "meant" in text[:start].lower():
        text = re.sub(r",? not [\d.,/%]+$", "", text)
    text = text[start:]
    while found := re.search(rf"{_GAP}+\(?{_AFTER}{_GAP}*(?:\)|(?<!\)))$", text, re.I):
        if found[0].count("(") != found[0].count(")"):
            break
        text = text[: found.start()]
    return text
