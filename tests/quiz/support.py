import json
from functools import cache
from pathlib import Path

from algebench_widgets.analysis import analyze
from algebench_widgets.quiz import generate_questions

# Model-labelled, and checked numerically. `python` is the formula with every * written out.
CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("cases.jsonl").read_text(encoding="utf-8").splitlines()
]
PROJECTILE = "v_0 t - g t^2/2"


@cache
def report_of(formula, variable=None, /, **values):
    return analyze(formula, variable, values=values, timeout=60)


def questions_for(case, seed, count):
    report = report_of(case["text"], case["variable"], **case["values"])
    return generate_questions(report, x_range=tuple(case["window"]), seed=seed, count=count)
