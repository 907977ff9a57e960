"""The keys of the largest models that a bank may have."""

import json

from measure import TUTOR, cost, ms

COIN = {
    "hypotheses": {"x": {"from": 0, "to": 1, "step": 0.0001}},
    "prior": "uniform",
    "likelihood": {"heads": "x", "tails": "rest"},
}
SIZES = {"hypotheses": {"x": {"from": 200, "to": 10_000}}, "prior": "uniform"}
LAKE = SIZES | {"without_replacement": {"tagged": 100, "plain": "x - 100"}}
SERIAL = SIZES | {"outcomes": {"k": [260]}, "likelihood": {"k": "1/x if k <= x else 0"}}
BINOMIAL = {
    "hypotheses": {"x": {"from": 0, "to": 1, "step": 0.001}},
    "prior": "uniform",
    "outcomes": {"k": {"from": 0, "to": 98}},
    "likelihood": {"k": "C(98, k) * x^k * (1 - x)^(98 - k)"},
}
SUMMARIES = ["mean(x | D)", "sd(x | D)", "median(x | D)"]
CASES = {
    "10,001 biases, 200 tosses": (COIN, {"heads": 120, "tails": 80}, SUMMARIES),
    "10,001 biases, 100,000 tosses": (COIN, {"heads": 60_000, "tails": 40_000}, SUMMARIES),
    "10,001 biases, a search to n = 298": (
        COIN,
        "heads",
        ["smallest n where P(x > 0.99 | n heads) >= 95%"],
    ),
    "mark and recapture, 9,801 sizes": (LAKE, {"tagged": 10, "plain": 50}, SUMMARIES),
    "the same, with a range of 11 counts": (LAKE, "at most 10 tagged in 60", SUMMARIES),
    "a serial number, 9,801 sizes": (SERIAL, "k = 260", SUMMARIES),
    "99,099 cells by the binomial formula": (BINOMIAL, "k = 20", SUMMARIES),
}


def grids(folder):
    for name, (model, data, answers) in CASES.items():
        parts = [{"ask": "?", "answer": answer} for answer in answers]
        question = {"id": "q", "model": model, "data": {"D": data}, "parts": parts}
        (bank := folder / "grid.yaml").write_text(json.dumps({"questions": [question]}))
        time, memory = cost(TUTOR, "solve", "--json", "--bank", bank)
        yield f"{name}: {ms(time)} and {memory:.0f} MB"
