"""The one rule that hides quoted answers, in papers, exports and worksheets.

The tutor asks one part at a time, so a part may quote an earlier answer. Wherever a student sees
all the parts at once, or can go back, show them as `side_by_side(template, question)` gives them.
docs/export.md states the rule.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tutor.bank.building.parts import as_list
from tutor.bank.prompt import Prompt, choice_value
from tutor.bank.question import ChoicePart, NamedPart, NumberPart, Part, Question
from tutor.bank.template import Template
from tutor.errors import TutorError
from tutor.notation.display import last_place, magnitude
from tutor.notation.syntax import Node, Query, unbracketed, walk
from tutor.notation.typed import Form, read_number
from tutor.rich import substituted

_DIGITS = r"(?:[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?|0,\d+|\d*\.\d+|\d+)"
_POWER = r"(?:e[-+]?\d+| ?[×x*] ?10(?:\^[-−]?\d+|⁻?[⁰¹²³⁴-⁹]+))"
_PERCENT = r"(?: ?%| per ?cent)"
_WORD = r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|fifty)"
_SIMPLE = rf"{_DIGITS}{_POWER}?{_PERCENT}?"
_RATIO = (
    rf"(?P<top>{_DIGITS}|{_WORD})(?P<sign> ?[/:] ?|(?: chances?)? (?:in|out of)(?: every)? "
    rf"|[ -]to[ -])(?P<bottom>{_DIGITS}|{_WORD})(?P<against> against)?"
)
_SPELT = rf"(?:a|{_WORD})[ -](?:half|(?:third|quarter|fifth|sixth|seventh|eighth|ninth|tenth)s?)"
_ALONE = r"(?i)(?<![\w.])(?:{})(?![\w%]|\.\d)"
_NUMERAL = re.compile(_ALONE.format(rf"\d+ \d+/\d+%|{_RATIO}|{_SIMPLE}|{_SPELT}|[¼-¾⅐-⅞]"))
_TERM = re.compile(_ALONE.format(_SIMPLE))

_SENTENCE_END = re.compile(r"[.?!]\s|\n")
_HEDGE = r"(?:about|roughly|around|approximately|nearly|almost|just (?:over|under)|[≈~]) ?"
_HEDGED = re.compile(rf"(?i){_HEDGE}$")
_POINTING = re.compile(
    r"(?i)\b(?:(?:of|is|was|does) that|your|found|got|(?:answer|result|factor|odds|probability"
    rf"|chance|posterior|total|mean|mode|median)(?: of| is| are| was| were|,)) (?:{_HEDGE})?$"
)
_RECALLING = re.compile(
    r"(?i)\byou(?:'ve|’ve| have| had| should| will| just)* (?:found|got|obtained|calculated"
    r"|computed|worked out|showed|shown|saw|said|answered)\b"
    r"|\byour (?:\w+ )?(?:answer|result|table)"
    r"|\b(?:previous|last|first|earlier) (?:part|answer)|\bpart \(?\w\b"
)
_SUPPOSING = re.compile(r"(?i)\b(?:suppose|imagine|assume|if|instead|another|different|new)\b")
_LABEL = re.compile(r"(?i)\b(?:part|question|step) \(?$")


class Shown(NamedTuple):
    prompts: tuple[Prompt, ...]  # one for each part; choices keep their number and their order
    changed: tuple[int, ...]  # the parts, counted from 0, in which something is hidden


class _Numeral(NamedTuple):
    value: Fraction
    style: str  # "a decimal", "a percentage", "a fraction" or "odds"
    digits: int  # the more there are, the less likely is a match by chance
    is_whole: bool


class _Secret(NamedTuple):
    value: Fraction
    form: Form
    name: str


class _Setting(NamedTuple):
    """Where else the numbers in one part could have come from."""

    secrets: list[_Secret]
    printed: set[Fraction]  # by the story and the earlier asks
    given: set[Fraction]  # to the model, or under `values`
    used: set[Fraction]  # by this part's own answer
    derived: set[Fraction]  # by a placeholder that works out an answer
    source: str  # the part as its author typed it
    has_model: bool
    is_modelled: bool  # its key needs no number but those given and used


def side_by_side(template: Template, question: Question) -> Shown:
    """A variant's prompts, with each quoted earlier answer replaced by a name for it.

    "You found about 0.43" becomes "You found about [the answer to part 1]". Keys do not change.
    """
    prompts = [question.parts[0].prompt]
    for index, part in enumerate(question.parts[1:], 1):
        if not any(map(_NUMERAL.search, (part.prompt.ask, *part.prompt.choices))):
            prompts.append(part.prompt)
            continue
        setting = _setting(template, question, prompts, index)
        ask, choices = _hidden(part.prompt.ask, setting), _choices(part.prompt.choices, setting)
        prompts.append(part.prompt._replace(ask=ask, choices=choices))
    changed = (i for i, part in enumerate(question.parts) if part.prompt != prompts[i])
    return Shown(tuple(prompts), tuple(changed))


def hidden_in(hint: str, template: Template, question: Question, index: int) -> str:
    """A hint of the part at `index`, by the same rule."""
    if not (index and _NUMERAL.search(hint)):
        return hint
    earlier = side_by_side(template, question).prompts[:index]
    return _hidden(hint, _setting(template, question, earlier, index))


def _secrets(part: Part, number: int, printed: set[Fraction]) -> Iterator[_Secret]:
    name = f"the answer to part {number}"
    if isinstance(part, NumberPart):
        yield _Secret(part.key.value, part.key.form, name)
    for choice in part.choices if isinstance(part, ChoicePart) else ():
        if choice.correct and (x := choice_value(choice.text)) is not None:
            yield _Secret(x, "number", name)
    for place, key in zip(("first", "second"), part.keys, strict=False):
        if isinstance(part, NamedPart) and key.value not in printed:
            yield _Secret(key.value, key.form, f"the {place} parameter in part {number}")
    # Of two cells with one value, the later is likelier to be meant.
    for (column, row), key in reversed(list(zip(part.prompt.blanks, part.keys, strict=False))):
        if column.title in ("prior", "likelihood") and key.value in printed:
            continue
        cell = {"total": "total", "end": f"{row} end"}.get(column.title)
        cell = cell or f'{column.title} for "{row}"'
        yield _Secret(key.value, key.form, f"the {cell} in part {number}")


def _setting(
    template: Template, question: Question, earlier: Sequence[Prompt], index: int
) -> _Setting:
    spec, part = template.spec["parts"][index], question.parts[index]
    printed = _values_in([question.story, *(prompt.ask for prompt in earlier)])
    secrets = [s for i in range(index) for s in _secrets(question.parts[i], i + 1, printed)]
    drawn = {**template.spec.get("values", {}), **question.drawn}
    given = _values_in([template.spec.get("model"), template.spec.get("data"), drawn])
    given |= {1 - x for x in given - printed}
    texts = [
        spec["ask"],
        *(c if isinstance(c, str) else c["text"] for c in spec.get("choices", [])),
    ]
    texts += as_list(spec.get("hints", []))
    answers = [_answer_of(before) for before in question.parts[:index]]
    derived = set()
    for node in (node for text in texts for node in template.reader.shown_by(text)):
        with suppress(TutorError):  # it may be a word
            x = question.scope.number(node)
            is_answer = unbracketed(node) in answers or any(
                isinstance(n, Query) for n in walk(node)
            )
            if is_answer or not (x.denominator == 1 or x in given or x in printed):
                derived.add(abs(x))
    is_modelled = bool(part.prompt.sheet or part.prompt.is_whole_distribution) or isinstance(
        _answer_of(part), Query
    )
    is_keyed = is_modelled or _answer_of(part) is not None
    used = _values_in(spec.get("answer")) if is_keyed else set()
    return _Setting(
        secrets,
        printed,
        given,
        used,
        derived,
        " ".join(texts),
        "model" in template.spec,
        is_modelled,
    )


def _answer_of(part: Part) -> Node | None:
    return part.answer if isinstance(part, NumberPart | ChoicePart) else None


def _choices(choices: tuple[str, ...], setting: _Setting) -> tuple[str, ...]:
    """Where two would come out alike, the names say how each was written; or else they stay."""
    setting = setting._replace(has_model=False)  # a choice brings round numbers of its own
    found = [_hidden(choice, setting, is_choice=True) for choice in choices]
    if len(set(found)) < len(found):
        found = [_hidden(choice, setting, is_choice=True, in_full=True) for choice in choices]
    return tuple(a if found.count(a) == 1 else b for a, b in zip(found, choices, strict=True))


def _hidden(words: str, setting: _Setting, is_choice: bool = False, in_full: bool = False) -> str:
    is_option = is_choice and choice_value(words) is not None

    def replaced(written: str, start: int) -> str:
        if (numeral := _read(written)) is None or numeral.value in (0, 1):
            return written
        before = _SENTENCE_END.split(words[max(start - 200, 0) : start])[-1]
        sentence = before + _SENTENCE_END.split(words[start : start + 200])[0]
        matches = [
            (is_restated, abs(numeral.value - x), order, name)
            for order, secret in enumerate(setting.secrets)
            for x, name, is_restated in _forms(secret, numeral)
            if _is_rounding(numeral, x)
            and (
                _is_quoted_option(written, numeral, x, setting) and not is_restated
                if is_option
                else _is_quoted(written, numeral, x, is_restated, before, sentence, setting)
            )
        ]
        if not matches:
            return written
        how = f", as {numeral.style} of {numeral.digits} digits" if in_full else ""
        return f"[{min(matches)[-1]}{how}]"

    def whole_or_terms(match: re.Match[str]) -> str:
        if (found := replaced(match[0], match.start())) != match[0] or not match["sign"]:
            return found
        # It may be a sum or a range, such as 0.06/0.14.
        return _TERM.sub(lambda term: replaced(term[0], match.start() + term.start()), match[0])

    return substituted(_NUMERAL, whole_or_terms, words)


def _forms(secret: _Secret, numeral: _Numeral) -> Iterator[tuple[Fraction, str, bool]]:
    """The values that give a secret away, their names, and whether each takes a sum to undo."""
    x, form, name = secret
    if form != "probability" or numeral.style != "odds":
        yield abs(x), name if x >= 0 else f"the size of {name}", False  # a numeral has no sign
    if form == "probability" and x != 1:
        if numeral.style == "odds":
            yield x / (1 - x), f"{name}, as odds", False
        else:
            yield 1 - x, f"1 minus {name}", True
    if form == "odds" and numeral.style != "odds":
        yield x / (1 + x), f"{name}, as a probability", True


def _is_rounding(numeral: _Numeral, x: Fraction) -> bool:
    y = numeral.value
    if x == y or not x:
        return x == y
    if numeral.style in ("a fraction", "odds"):
        # 1 in 11 rounds one side. About 3 in 7 is only near.
        reach = min(Fraction(1, 10), Fraction(5, 10**numeral.digits))
        return abs(y - x) <= reach * x
    unit = Fraction(10) ** (magnitude(y) - numeral.digits + 1)
    return 2 * abs(y - x) <= unit or (numeral.digits > 1 and 0 < x - y < unit)


def _is_derived(written: str, numeral: _Numeral, x: Fraction, setting: _Setting) -> bool:
    typed = {match[0] for match in _NUMERAL.finditer(setting.source)}
    return (
        x in setting.derived
        and written not in typed
        and (numeral.value == x or numeral.value not in setting.printed | setting.given)
    )


def _is_quoted_option(written: str, numeral: _Numeral, x: Fraction, setting: _Setting) -> bool:
    """A bare number among others says little, and choosing it may be the task."""
    is_new = numeral.value not in setting.printed | setting.given
    return _is_derived(written, numeral, x, setting) or (is_new and numeral.digits > 2)


def _is_quoted(
    written: str,
    numeral: _Numeral,
    x: Fraction,
    is_restated: bool,
    before: str,
    sentence: str,
    setting: _Setting,
) -> bool:
    """Whether a numeral that agrees with x does so by more than chance."""
    y, digits = numeral.value, numeral.digits
    if _is_derived(written, numeral, x, setting):
        return True
    if y in setting.printed or _LABEL.search(before):
        return False
    points, recalls = bool(_POINTING.search(before)), bool(_RECALLING.search(sentence))
    hedges, supposes = bool(_HEDGED.search(before)), bool(_SUPPOSING.search(sentence))
    if recalls and points:
        return True
    if y in setting.given or (is_restated and digits < 2):
        return False
    if digits > 2 or (recalls and (y == x or not numeral.is_whole)):
        return True
    if supposes and (y in setting.used or not setting.is_modelled):
        return False
    if y in setting.used:
        return (points or hedges or y == x) if digits > 1 else (points and y == x)
    if numeral.is_whole:
        return points or (hedges and digits > 1)
    is_near_ratio = y != x and numeral.style in ("a fraction", "odds") and y.numerator != 1
    return points or hedges or (digits > 1 and not is_near_ratio) or (y == x and setting.has_model)


def _read(written: str) -> _Numeral | None:
    match = _NUMERAL.fullmatch(written)
    with suppress(TutorError, ZeroDivisionError):
        if match and match["sign"]:
            top, bottom = _number(match["top"]), _number(match["bottom"])
            is_odds = match["sign"].strip(" -").lower() in (":", "to")
            sides = (side for side in (top, bottom) if side not in (1, 10, 100, 1000, 10_000))
            digits = sum(map(_digits_of, sides)) or 1
            x = bottom / top if match["against"] else top / bottom
            return _Numeral(x, "odds" if is_odds else "a fraction", digits, False)
        x = _number(written)
        if not _TERM.fullmatch(written):
            return _Numeral(x, "a fraction", 3 if "%" in written else 1, False)
        is_percent = bool(re.search(_PERCENT, written))
        decimals = re.match(r"[\d,]*\.\d+", written)
        digits = len(re.sub(r"\D", "", decimals[0]).lstrip("0")) if decimals else _digits_of(x)
        style = "a percentage" if is_percent else "a decimal"
        return _Numeral(x, style, digits, x.denominator == 1 and not decimals)
    return None


def _number(written: str) -> Fraction:
    return read_number(re.sub(r"(?<!^0),", "", written), "number").value


def _digits_of(x: Fraction) -> int:
    return magnitude(x) - (last_place(x) or 0) + 1 if x else 1


def _values_in(source: object) -> set[Fraction]:
    """Every number in some text, or in a nest of lists and mappings of it."""
    if isinstance(source, str):
        written = {m[0] for pattern in (_NUMERAL, _TERM) for m in pattern.finditer(source)}
        return {numeral.value for numeral in map(_read, written) if numeral}
    if isinstance(source, Mapping):
        source = list(source.values())
    return set().union(*map(_values_in, source)) if isinstance(source, list) else set()
