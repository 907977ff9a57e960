from itertools import islice

import pytest
from click.testing import CliRunner
from support import SAMPLE

from tutor.authoring.variants import draw_variant, variants
from tutor.bank import template as template_module
from tutor.bank.load import load_bank
from tutor.bank.template import Template
from tutor.cli.authoring import check_command
from tutor.notation.display import decimal
from tutor.teaching.marking.answers import mark


def template(values, *parts, story="", **more):
    model = {"prior": {"a": "p", "b": "rest"}, "likelihood": {"x": {"a": "h", "b": "f"}}}
    parts = parts or ({"answer": "P(a | x)"},)
    spec = {
        "id": "q",
        "story": story,
        "values": {"p": "0.2", "h": "0.9", "f": "0.25"} | values,
        "model": model,
    }
    return Template({**spec, "parts": [{"ask": "?", **part} for part in parts], **more})


def drawn(template, name):
    return sorted(question.drawn[name] for question in variants(template, 0))


def test_a_seed_draws_the_same_variant_everywhere():
    screening = load_bank(SAMPLE).template("screening")
    draws = [tuple(draw_variant(screening, seed).drawn.values()) for seed in range(1, 4)]
    assert draws == [("0.005", "0.03"), ("0.02", "0.08"), ("0.02", "0.08")]


def test_every_sound_combination_is_reached_once():
    ranged = template(
        {"p": {"from": "0.1", "to": "0.35", "step": "0.1"}, "n": ["1", "2"]}, require="p * n < 0.5"
    )
    assert drawn(ranged, "p") == ["0.1", "0.1", "0.2", "0.2", "0.3"]


def test_draws_avoid_impossible_data_and_ties_but_no_value_for_a_mistakes_sake():
    assert drawn(template({"p": ["0.2", "0.5", "5/7"]}), "p") == ["0.2", "0.5", "5/7"]
    assert drawn(template({"f": "0", "h": ["0.9", "0"]}), "h") == ["0.9"]
    nearest = {"choices": ["0.1", "0.3"], "answer": "P(a)"}
    assert drawn(template({"p": ["0.1", "0.2", "0.3"]}, nearest), "p") == ["0.1", "0.3"]


def test_a_mistake_that_no_numbers_separate_is_ignored():
    assert len(drawn(template({"p": ["0.0001", "0.0002", "0.0003"]}), "p")) == 3


def test_another_variant_differs_if_it_can():
    two = template({"p": ["0.1", "0.2"]})
    assert {draw_variant(two, seed, {"p": "0.1"}).drawn["p"] for seed in range(8)} == {"0.2"}


def test_words_rows_and_derived_values_stay_together():
    rows = [
        {"who": "Ann", "h": "0.9", "tool": "X-ray"},
        {"who": "Dr. No", "h": "0.8", "tool": "2nd scan"},
    ]
    values = {"p": "0.1", "f": "h / 3", "doctor": rows}
    spec = template({}, story="{who}'s {tool}: {h:%}, {f}, {f:%}.").spec | {"values": values}
    assert {question.story for question in variants(Template(spec), 0)} == {
        "Ann's X-ray: 90%, 0.3, 30%.",
        "Dr. No's 2nd scan: 80%, 4/15, 26 2/3%.",
    }


def test_a_huge_range_is_never_listed():
    wide = template({"p": {"from": "0.1", "to": "0.3", "step": "1e-30"}})
    assert len({question.values.by_name["p"] for question in islice(variants(wide, 0), 20)}) == 20


@pytest.mark.parametrize("seed", range(3))
def test_in_the_course_a_drawn_key_is_correct(seed):
    for varying in load_bank().select():
        question = draw_variant(varying, seed)
        for part in (part for part in question.parts if part.prompt.kind == "number"):
            assert mark(question, part, decimal(part.keys[0].value, 8)).verdict == "correct"


def test_check_builds_each_variant_once(tmp_path, monkeypatch):
    (bank := tmp_path / "bank.yaml").write_text(
        """
        questions:
          - id: q
            story: "{rate} and {alarm}"
            values: {rate: [0.1, 0.3, 0.5], alarm: [0.2, 0.1]}
            model:
              prior: {ill: rate, well: rest}
              likelihood: {positive: {ill: 0.9, well: alarm}}
            parts: [{ask: "?", answer: P(ill | positive)}]
        """
    )
    built, build = [], template_module.build

    def counted(*arguments, **options):
        built.append(question := build(*arguments, **options))
        return question

    monkeypatch.setattr(template_module, "build", counted)
    assert CliRunner().invoke(check_command, [str(bank)]).exit_code == 0
    assert len(built) == 6


def test_a_copy_kept_without_skills_does_not_serve_a_launch(tmp_path):
    load_bank(SAMPLE, tmp_path, for_study=False)
    assert not any(t.kept_skills for t in load_bank(SAMPLE, tmp_path, for_study=False).select())
    worked_out = [t.part_skills for t in load_bank(SAMPLE, tmp_path).select()]
    assert [t.kept_skills for t in load_bank(SAMPLE, tmp_path).select()] == worked_out
