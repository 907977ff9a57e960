"""The many ways to write a number (commas, words, ½, ⁻⁵), rewritten in the grammar's one way."""

import re
import unicodedata

from tutor.errors import TutorError
from tutor.notation.juxtaposing import uses_functions
from tutor.patterns import lazy_pattern


class AmbiguousNumber(TutorError):
    """Two readers could take this for two different numbers."""


_SUPERSCRIPT = lazy_pattern("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_VULGAR = lazy_pattern(r"(?:(?<![\d.,^/])(\d++) ?)?([¼-¾⅐-⅞])")
_MARKS = str.maketrans(
    dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | dict.fromkeys("·×", "*")
    | {"÷": " / ", "⁄": "/"}
    | dict.fromkeys('"“”„«»`', "")
)
# Each sign, and what keyboards, word processors and equation editors put in its place.
_LOOKALIKES = {
    "-": "−–—‐‑‒―˗➖",
    "+": "➕",
    "×": "⋅∙∗✕✖✗⨯⨉⁎✱\u2062",  # the last is an invisible times
    "·": "•‧・･⦁●◦",
    "/": "∕⧸➗",
    "^": "ˆ˄‸⌃",
    "|": "∣│¦ǀ",
    ":": "∶꞉",
    "'": "‘’ʼ",
    ".": "٫",
    "%": "٪",
    "≈": "≃≅",
    "~": "∼˜",
    " ": "\u2064\u2063",  # an invisible plus and comma
    "": "\ufe0e\ufe0f",  # these choose between text and emoji
}
_USUAL = str.maketrans({other: sign for sign, others in _LOOKALIKES.items() for other in others})

_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: n for n, word in enumerate(_ONES.split())}
_WORDS |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_PARTS = "half third quarter fifth sixth seventh eighth ninth tenth"
_DENOMINATORS = {word: n for n, word in enumerate(_PARTS.split(), 2)}
_DENOMINATORS |= {"fourth": 4, "twelfth": 12, "twentieth": 20, "hundredth": 100}

_NUMBER_WORD = lazy_pattern(
    rf"\b({'|'.join(_TENS.split())})[-"
    rf" ]({'|'.join(_ONES.split()[1:10])})\b|\b({'|'.join(_WORDS)})\b"
)
_SCALED = lazy_pattern(
    rf"(?:(?<!\d)(\d[\d.,]*+) ?|\ba |\b)((?:{'|'.join(_SCALES)})(?: thousand| million)?)\b"
)
_PART = lazy_pattern(rf"(?:(?<!\d )\b(\d+)[- ]|\ba |^)({'|'.join(_DENOMINATORS)})s?\b")
_PHRASES = [
    (lazy_pattern(pattern), replacement)
    for pattern, replacement in [
        (r" ?(?:per ?cent|pct)\b", "%"),
        (r" ?‰", "/1000"),
        (r"^(\d+) of (?=\d[\d,]*$)", r"\1 in "),
        (
            (
                r"(?<=\d) ?(?:(?:chances?|times?|people|cases?) )?(?:out of|in|per)(?: every|"
                r" about| roughly)? ?(?=[\d(])"
            ),
            " in ",
        ),
        (r"(?<=/)(\d+)(?:rd|th)s?\b", r"\1"),
        (r"^% ?([\d.,]+)$", r"\1%"),
        (r"(?<=!)(?=\d)", "*"),
        (r"(?<=\d)[- ]?to[- ]?(?=[\d.])", " to "),
        (r"(?<=[\d)%]) ?(?:over|divided by) ", "/"),
        (r"(?<=[\d)%]) ?(?:x|times|multiplied by) ?(?=[\d(.c√π]|e\^|exp|sqrt|ln|log|pi)", "*"),
        (r"(?<=[\d)%]) plus ", "+"),
        (r"(?<=[\d)%]) minus ", "-"),
        (r"^(?:minus|negative) ", "-"),
        (r"^point (?=\d)|(?<=\d) point (?=\d)", "."),
        (r"(?<=\d) e(?=[-+]?\d)", "e"),
        (r"(?<![\d.])(\d+) ?(?:choose|c) ?(\d+)", r"C(\1;\2)"),
        (r"\b(?:c|choose|comb|ncr|binom|binomial) ?\( ?(\d+) ?[,;] ?(\d+) ?\)", r"C(\1;\2)"),
        (r"(?<=\))(?=\.?\d|C\()|(?<=\d)(?=C\()", "*"),
    ]
]
_SPACED = lazy_pattern(r"(?<![\d.,^])[1-9]\d{0,2}(?:[ '_]\d{3})+(?![\d/])")
_MIXED = lazy_pattern(r"(?<![\d./^])(\d+) (\d{1,2}) ?/ ?(\d{1,2})(?![\d.])")
_FACTOR = r"\.?\d++(?:[.,]\d++)*+(?:\^\d++)?"
_UNDER_A_LINE = lazy_pattern(rf"( /|/ | over | divided by ) ?({_FACTOR}/{_FACTOR})(?![\w/^!%(])")
_PUNCTUATED = lazy_pattern(r"(?<!\d)\d++(?:[.,]\d+)+|(?<![\d.]),\d+")
_THOUSANDS = lazy_pattern(r"[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*(?:(?!\1)[.,](\d+))?")
_RATIO = lazy_pattern(r"[\d,.]+ ?(?:/|:|in|to) ?[\d,.]+")


def as_seen(text: str) -> str:
    """What the student sees: one spelling of each sign, and none of a paste's invisible marks."""
    if text.isascii():
        return text
    return "".join(char for char in text.translate(_USUAL) if unicodedata.category(char) != "Cf")


def on_the_line(text: str) -> str:
    """With ² and ½ spelt out. Unicode's own folding would make 0.52 of 0.5², and ¼/1/2 of ¼/½."""
    return _SUPERSCRIPT.sub(r"^(\g<0>)", _VULGAR.sub(_as_one_number, text))


def _as_one_number(match: re.Match[str]) -> str:
    fraction = unicodedata.normalize("NFKC", match[2]).replace("⁄", "/")
    number = f"{match[1]}+{fraction}" if match[1] else fraction
    before, after = match.string[: match.start()], match.string[match.end() :]
    # Either way it may be a number said twice, as in `0.5 (½)` and `½ (0.5)`.
    is_apart = (before.endswith("(") and after.startswith(")")) or after.startswith(" (")
    return number if is_apart and not before[-1:].isdigit() else f"({number})"


def plain_signs(text: str) -> str:
    """Lower case, ordinary digits and signs, single spaces."""
    if not text.isascii():
        text = text.removeprefix("· ")  # a list's bullet
        text = as_seen(unicodedata.normalize("NFKC", on_the_line(text)))
        text = re.sub(r"\d", lambda digit: str(int(digit[0])), text)
        text = re.sub(r"^(\W*0)·(?=\d)", r"\1.", text)  # nobody multiplies by 0: a raised point
        if re.fullmatch(r"\D*\d+·\d+\D*", text):
            raise AmbiguousNumber("a raised dot could be a point or a product; use . or *")
    if "\\" in text or "$" in text or "**" in text:
        text = _without_markup(text)
    text = " ".join(text.translate(_MARKS).lower().split()).strip("'")
    return _UNDER_A_LINE.sub(r"\1(\2)", text)  # by its spacing, 1/4 ÷ 1/2 is a half


def _without_markup(text: str) -> str:
    """What comes along when a number is pasted from LaTeX or Markdown."""
    text = re.sub(r"(?<!\S)(\$\$?+|\*\*(?! ))(.+?)\1(?![\w(]|\.\d)", r"\2", text)
    text = re.sub(r"\\[(\[](.+?)\\[)\]]", r"\1", text)
    outer = ""
    while text != outer:  # the innermost braces first
        outer, text = text, re.sub(r"(sqrt|\^)\{([^{}]*)\}", r"\1(\2)", text)
        text = re.sub(r"(?i)\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))", text)
    text = re.sub(r"\\(?=sqrt|pi|ln|exp)", "", text)
    return re.sub(r"(?i)\\(?:cdot|times)", "*", text).replace("\\%", "%")


def without_currency(text: str) -> str:
    """Money has no third decimal place, so its commas mark thousands."""
    return re.sub(
        r"[$£€] ?([1-9]\d{0,2}(?:,\d{3})+(?![\d,])|(?=[\d.]))",
        lambda m: m[1].replace(",", ""),
        text,
    )


def in_digits(text: str) -> str:
    text = _without_exclamation(text)
    if re.search("[a-z‰]", text):
        text = _NUMBER_WORD.sub(lambda m: str(sum(_WORDS[w] for w in m.groups() if w)), text)
        text = re.sub(r"(?<=point )\d(?: \d)+\b", lambda m: m[0].replace(" ", ""), text)
        text = re.sub(r"(?<=\d)k\b", " thousand", text)
        text = _PART.sub(lambda m: f"({m[1] or 1}/{_DENOMINATORS[m[2]]})", text)
        text = _SCALED.sub(_scaled, text)
    for pattern, replacement in _PHRASES:
        text = pattern.sub(replacement, text)
    text = _SPACED.sub(lambda m: re.sub(r"\D", "", m[0]), text)
    text = _MIXED.sub(lambda m: f"({m[1]}+{m[2]}/{m[3]})" if int(m[2]) < int(m[3]) else m[0], text)
    if re.fullmatch(r"\d+ ?/ ?\d+ ?%", text):
        raise AmbiguousNumber("the % could belong to the whole fraction or not; add brackets")
    if re.search(r"\* ?10-\d", text):
        raise AmbiguousNumber("a power of ten needs its ^; write it like 6.7*10^-5")
    if re.search(r"/\d+,\d+/", text):
        raise AmbiguousNumber("those look like several fractions; type just one")
    if re.search(r"\d(?: ?/ ?\d++){3}", text):
        raise AmbiguousNumber("that could be one fraction over another; put brackets round each")
    if re.search(r"\.\d*\(\d+\)", text):
        raise AmbiguousNumber("that could be a recurring decimal; use a fraction, or * to multiply")
    text = _PUNCTUATED.sub(_with_point, text)
    return re.sub(r"(C\(\d+);", r"\1,", text)


def _without_exclamation(text: str) -> str:
    if not text.endswith("!") or "!" in (rest := text.rstrip("!")):
        return text
    if re.search(r"(?<![\d.,])\d+$", rest):
        if uses_functions(rest):  # as in a Poisson probability
            return text
        raise AmbiguousNumber("that ! could be a factorial; type the number without it")
    return rest.strip()


def _scaled(match: re.Match[str]) -> str:
    scale = 1
    for word in match[2].split():
        scale *= _SCALES[word]
    times = match[1] or "1"
    return str(int(times) * scale) if times.isdigit() else f"({times}*{scale})"


def _with_point(match: re.Match[str]) -> str:
    """Decide whether each comma or point marks the decimals or the thousands."""
    text, in_ratio = match[0], _RATIO.fullmatch(match.string)
    marks = re.findall("[.,]", text)
    grouped = _THOUSANDS.fullmatch(text)
    whole_beside = in_ratio and len(_PUNCTUATED.findall(match.string)) == 1
    if marks == ["."] and not (grouped and whole_beside):
        return text
    if not grouped or (len(marks) == 1 and match.string[match.end() :].strip() == "%"):
        return text.replace(",", ".") if marks == [","] else text
    digits = re.sub(r"\D", "", text.removesuffix(grouped[2] or ""))
    others = [other for other in _PUNCTUATED.findall(match.string) if "," in other]
    in_thousands = marks == [","] and in_ratio and all(map(_THOUSANDS.fullmatch, others))
    if len(marks) > 1 or (
        in_thousands and not re.fullmatch(r"\d,\d{3} ?(?::|to) ?1", match.string)
    ):
        return f"{digits}.{grouped[2]}" if grouped[2] else digits
    small = (
        text.replace(",", ".").rstrip("0").rstrip(".")
        if text[-1] == "0"
        else text.replace(",", ".") + "0"
    )
    raise AmbiguousNumber(f"{text} could mean {digits} or {small}; type the one you mean")
