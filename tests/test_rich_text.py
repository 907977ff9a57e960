"""Markdown and maths, from a bank's text to the terminal."""

import json
import random
import re
import subprocess
import sys
from fractions import Fraction

import pytest
from support import tutor, write

from tutor.bank.template import Template
from tutor.bank.texts.reader import TextReader
from tutor.dialogue.conversation import Conversation
from tutor.errors import TutorError
from tutor.export import markup
from tutor.message_json import message_from_json, message_to_json
from tutor.messages import Say
from tutor.notation.typed import read_number
from tutor.rich import Rich
from tutor.terminal.render import Look, render

VALUES = {"n": "12", "k": "10", "p": "0.5", "q": "1/3", "m": "-2", "who": "Al_x"}


def story(text):
    spec = {"id": "q", "story": text, "values": VALUES, "parts": [{"ask": "?", "answer": "1"}]}
    return Template(spec).as_written.story


@pytest.mark.parametrize(
    "text",
    [
        "6*7*8, 2 * 3 * 4, 2**3 + 4**5 and (1-p)*(1-q)*r",
        "0.5 *0.3 + 0.2* 0.1 and 5 *(1-p)* 3",
        "a_b_c, x_1 and y_2, 1_000_000, ___ and ___.",
        "p* and q*, (*) and (*), *.yaml or *.yml",
        "$3 or $4, $3-$4, $3/$4, $5k-$10k, US$5 or US$6",
        "5$ or 6$; $ 5 or $ 6; $5 (in $); $$ or $$$",
        "win $x or lose $y, in $/kg or $/lb",
        "# of heads &amp; <b>tails</b> ~~x~~ A\\B",
        "E[X](1-p), [0, 1](2) and n![3](4)",
        "1. one\n1. two\n7. seven",
        "Data, at $5:\n    won   lost\n    32    15\n\n\n| a | b |",
        "| a | b |\n|---|---|\n| 1 | 2 | 3 |",
    ],
)
def test_plain_text_stays_as_typed(text):
    assert (story(text), type(story(text))) == (text, str)


def test_prices_and_sums_of_values_stay_as_typed():
    assert (
        story("${k} to ${n}, ${k}-${n}, {n}*{k}*{p}, {{a}}")
        == "$10 to $12, $10-$12, 12*10*0.5, {a}"
    )


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (r"$\binom{n}{k} p^k (1-p)^{n-k}$", "C(n, k) p^k (1 − p)^(n − k)"),
        (r"$\binom{\var{n}}{\var{k}} {p}^{\var{n - k}}$", "C(12, 10) 0.5^2"),
        (r"$\hat{p} = \frac{k}{n}$, \(p = {p:%}\)", "p̂ = k/n, p = 50%"),
        (r"${q}^2 - {m}$", "(1/3)^2 − (−2)"),
        (r"$\frac{{k}}{{n}} = \frac{{{k}}}{{{n}}}$ in ${{1, 2}}$", "k/n = 10/12 in {1, 2}"),
        (r"$\frac{P(D \mid H)}{P(D)}$ and $\frac{1}{p(1-p)}$", "P(D | H)/P(D) and 1/(p(1 − p))"),
        (r"$\frac{\ln x}{2} + \sqrt{n!}$", "(ln x)/2 + √(n!)"),
        (r"$X \sim \mathrm{Beta}(1{,}000, 2)$", "X ~ Beta(1,000, 2)"),
        (r"$5% \text{ of {n} for {who}}$", "5% of 12 for Al_x"),
        (
            r"$f = \begin{cases} 1 & x < 1 \\ 0 & \text{else} \end{cases}$",
            "f = {1, x < 1; 0, else}",
        ),
        ("So $$H_0\n= 1$$ then", "So\n    H₀ = 1\nthen"),
        (r"**A** *b*, `$x$ {n}`, \$5 \*", "A b, `$x$ 12`, $5 *"),
        ("[notes](https://example.org/a_b)", "notes (https://example.org/a_b)"),
    ],
)
def test_the_plain_reading(text, reading):
    assert story(text) == reading


def test_the_reading_of_a_sum_has_its_value():
    def sum_of(depth):
        """As LaTeX, and its value."""
        if not depth:
            return str(x := draws.randint(2, 9)), Fraction(x)
        (a, x), (b, y) = sum_of(depth - 1), sum_of(draws.randrange(depth))
        return draws.choice(
            [
                (rf"\frac{{{a}}}{{{b}}}", x / y),
                (f"{a} + {b}", x + y),
                (rf"\left({a}\right) \times \frac{{{b}}}{{7}}", x * y / 7),
                (rf"\frac{{{a}}}{{3}} \div \frac{{{b}}}{{2}}", x / 3 / (y / 2)),
                (rf"{{\frac{{{a}}}{{2}}}}^{{1 + 1}}", (x / 2) ** 2),
            ]
        )

    draws = random.Random(1)
    for latex, value in (sum_of(3) for _ in range(200)):
        reading = TextReader().fixed(rf"\({latex}\)")
        assert read_number(reading, "number").value == value, (latex, reading)


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ("$p^{k}$", r"write ^{\var{k}} for the value, or ^k for the symbol"),
        ("$x_{who}$", r"_{\var{who}} for the value, or _{{who}} for"),
        (r"$\thta$", r"did you mean \theta?"),
        (r"$\frac{1}$", r"\frac lacks an argument"),
        (r"$\frac{1}{2$", "a { has no partner"),
        (r"$\left( x$", r"\left and \right do not pair up"),
        ("$a & b$", r"write \&"),
        (r"$\begin{foo} x \end{foo}$", "there is no environment 'foo'"),
        (r"$\theta and so on", "close it with $"),
        (r"\binom{n}{k}", "put it between $ and $"),
        ("$p = {pp}$", "did you mean 'p'?"),
        (r"$\frac{p:%}{2}$", r"write {\var{p:%}}"),
        (r"${p:%}\%$", "brings its own % sign"),
        (r"$\href{https://example.org}{x}$", r"\href cannot be used"),
        ("$" + r"\sqrt" * 80 + "2$", "nested too deeply"),
        ("*" * 3000 + "a" + "*" * 3000, "nested too deeply"),
        ("![die](die{n}.png)", "name one file"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_gets_its_mend(text, mend):
    with pytest.raises(TutorError, match=re.escape(mend)):
        story(text)


def bank_with(folder, top="", text="x"):
    return write(
        folder, f"{top}questions:\n- id: q\n  story: {text}\n  parts: [{{ask: a, answer: 1}}]"
    )


@pytest.mark.parametrize("command", ["Pr", "sum", "xi", "theta", "frac", "exp", "var"])
def test_latex_in_double_quotes_is_told_to_use_single_ones(tmp_path, command):
    output = tutor("check", bank_with(tmp_path, text=f'"Take $\\{command}$."')).output
    assert re.search(r"bank.yaml:3:\d+: in double quotes .* use single quotes", output)


@pytest.mark.parametrize(
    "top", ["topics: {general: {lesson: $\\nope$}}\n", "glossary: {a: $x^$}\n"]
)
def test_lessons_and_terms_are_checked(tmp_path, top):
    result = tutor("check", bank_with(tmp_path, top))
    assert (result.exit_code, "bank.yaml:1:" in result.output) == (1, True)


@pytest.mark.parametrize("choices", [r"[$\frac{1}{2}$, b]", "[**a**, b]", "[b, ![a](a.png)]"])
def test_markup_in_a_bracketed_list_is_told_to_use_quotes(tmp_path, choices):
    file = write(tmp_path, f"questions:\n- id: q\n  parts:\n  - ask: a\n    choices: {choices}")
    assert "use single quotes" in tutor("check", file).output


def test_a_value_that_is_shown_only_in_maths_counts_as_seen(tmp_path):
    file = bank_with(tmp_path, text="$x^{\\var{n}} \\hat{k}$\n  values: {n: 2, k: 3}")
    assert re.findall(r"never sees '(\w)'", tutor("check", file).output) == ["k"]


TABLE = "**Two** *kinds*:\n| kind | P(A | B) |\n|---|--:|\n| $|x|$ | {p:%} |\nDone."


def test_a_table_and_emphasis_in_the_terminal():
    said = [Say(story(TABLE))]
    assert render(said, Look()) == "Two kinds:\n\n  kind  P(A | B)\n  |x|        50%\n\nDone.\n"
    assert render(said, Look(80, False, True)).startswith("\x1b[0;1mTwo \x1b[0;3mkinds\x1b[0m:\n")


def test_rich_text_goes_to_json_and_back():
    said = Say(story(TABLE))
    data = json.loads(json.dumps(message_to_json(said)))
    assert data["text"]["runs"][0] == {
        "type": "Phrase",
        "text": "Two",
        "styles": ["strong"],
        "link": "",
    }
    assert markup.messages([message_from_json(data)]) == markup.messages([said])


def test_a_formula_as_a_choice_can_be_typed_and_what_is_typed_is_never_markup():
    part = {"ask": "Which?", "choices": [r"$\frac{1}{3}$", r"$\frac{2}{3}$"], "answer": "0.3 + 0"}
    chat = Conversation(Template({"id": "q", "parts": [part]}).as_written)
    assert not any(isinstance(getattr(m, "text", ""), Rich) for m in chat.hear("calc **$x$**"))
    assert chat.hear("1/3")[0].text == "Right."


def test_a_repeat_launch_imports_no_parser(tmp_path):
    file = bank_with(tmp_path, "glossary: {a: '*b*'}\n", "A **$\\theta = {n}$**\n  values: {n: 2}")
    program = (
        "import sys, pathlib; from tutor.bank.load import load_bank;"
        "bank = load_bank(*map(pathlib.Path, sys.argv[1:]));"
        "print(ascii(bank.template('q').as_written.story), bank.glossary['a'],"
        " sorted({'markdown_it', 'latex2mathml', 'yaml'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", program, file, tmp_path / "cache"]
    first, second = (subprocess.check_output(command, text=True).strip() for _ in range(2))
    assert first == r"'A \u03b8 = 2' b ['latex2mathml', 'markdown_it', 'yaml']"
    assert second == r"'A \u03b8 = 2' b []"


def test_maths_is_spelt_out_where_the_terminal_has_only_ascii(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    file = bank_with(tmp_path, text=r"$\hat{p} \propto \sqrt{2} - \Lambda$")
    output = subprocess.check_output([sys.executable, "-m", "tutor", "solve", "--bank", file])
    assert b"p-hat <proportional to> sqrt2 - Lambda" in output
