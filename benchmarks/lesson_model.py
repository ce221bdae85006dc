"""How a language model does at proposing lessons: ten formulas, one call each.

    python -m benchmarks.lesson_model openai/gpt-5.2

The model is set up as for FunctionAnalysis, and by default is the one in ALGEBENCH_MODEL.
A view passes if it gets a tab, and a question if it reaches the quiz.
"""

import argparse
import re
import time
from dataclasses import dataclass
from importlib import import_module
from statistics import median
from threading import Event

from algebench_widgets.lesson import LessonRequest, build_lesson
from algebench_widgets.llm.model import LanguageModel, ModelError, find_model
from algebench_widgets.llm.proposer import check_suggestion, lesson_prompt, read_suggestion

LESSONS = {
    "h(t) = v_0 t - g t^2/2": "Physics: a ball thrown straight up",
    "x^3 - 3x": "Curve sketching in first-year calculus",
    "x(t) = A e^(-b t) cos(omega t)": "Physics: a damped spring",
    "(x^2 - 1)/(x - 1)": "Limits and continuity",
    "x^3/(e^x - 1)": "Planck's law, with x = h nu / (k T)",
    "P(t) = K/(1 + A e^(-r t))": "Biologie: logistisches Wachstum einer Bakterienkultur",
    "sin(x)/x": "Limits",
    "V(r) = 4 epsilon ((sigma/r)^12 - (sigma/r)^6)": "Chemistry: the Lennard-Jones potential",
    "(x^2 + 1)/(x - 2)": "Asymptotes of rational functions",
    "V(h) = V_E exp(-(rho_0 H/(2 beta sin(gamma))) e^(-h/H))": "Aerospace: atmospheric entry",
}


@dataclass
class Trial:
    """`views` and `questions` count those that the model began to write."""

    seconds: float
    remark: str = ""
    tokens: tuple[int | None, int | None] = (None, None)
    views: int = 0
    views_kept: int = 0
    questions: int = 0
    questions_kept: int = 0
    questions_checked: int = 0


def try_lesson(model: LanguageModel, expression: str, context: str) -> Trial:
    built = build_lesson(LessonRequest.of(expression, context=context, timeout=30))
    started = time.perf_counter()
    try:
        reply = model.complete(lesson_prompt(built), Event())
    except ModelError as error:
        return Trial(time.perf_counter() - started, str(error))
    trial = Trial(time.perf_counter() - started, tokens=(reply.input_tokens, reply.output_tokens))
    trial.views, trial.questions = (
        len(re.findall(rf"(?im)^\W*{key}(?: \w+)?\W*:", reply.text)) for key in ("view", "question")
    )
    try:
        suggestion = read_suggestion(reply)
        lesson = check_suggestion(built, suggestion).lesson
    except ModelError as error:
        trial.remark = str(error)
        return trial
    questions = [question for question in lesson.questions if question.source == "model"]
    trial.views_kept = len(lesson.views) * (lesson.views_source == "model")
    trial.questions_kept = len(questions)
    trial.questions_checked = sum(question.checked for question in questions)
    trial.remark = "Abstained." if suggestion.proposal.abstention else lesson.construction.summary
    return trial


def share(kept: int, written: int) -> str:
    return f"{kept} of {written}" + (f" ({kept / written:.0%})" if written else "")


def report(model: LanguageModel, count: int = len(LESSONS)) -> None:
    import_module("algebench_widgets.llm.client")  # so that the first call is not timed with it
    print(f"{'formula':<26}{'s':>6}{'in':>7}{'out':>6}{'views':>7}{'questions':>11}")
    trials = []
    for expression, context in list(LESSONS.items())[:count]:
        trials.append(t := try_lesson(model, expression, context))
        sent, received = ("?" if tokens is None else tokens for tokens in t.tokens)
        views, questions = f"{t.views_kept}/{t.views}", f"{t.questions_kept}/{t.questions}"
        row = f"{expression:<26.25}{t.seconds:>6.1f}{sent:>7}{received:>6}{views:>7}{questions:>11}"
        print(f"{row}  {t.remark}", flush=True)
    tokens = [sum(t.tokens[side] or 0 for t in trials) for side in (0, 1)]
    print(f"\n{model.name}: median {median(t.seconds for t in trials):.1f} s a call")
    print(f"Tokens reported: {tokens[0]} in, {tokens[1]} out")
    print(
        "Views that pass:", share(sum(t.views_kept for t in trials), sum(t.views for t in trials))
    )
    written = sum(t.questions for t in trials)
    print("Questions that pass:", share(sum(t.questions_kept for t in trials), written))
    print("Questions with a checked key:", share(sum(t.questions_checked for t in trials), written))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("model", nargs="?", help="such as openai/gpt-5.2")
    parser.add_argument("--first", type=int, choices=range(1, 11), default=10, metavar="N")
    arguments = parser.parse_args()
    model = find_model(arguments.model)
    if model is None:
        parser.error("name a model, here or in ALGEBENCH_MODEL")
    report(model, arguments.first)


if __name__ == "__main__":
    main()
