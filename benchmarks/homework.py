"""Check 5,000 homework keys against an oracle, and time a class of 80 against one of 800.

Usage: python -m benchmarks.homework [STUDENTS]

Each class gets twelve items, with 0.53 variants of each for a student: 5,088 in all for 800. The
oracle takes only the numbers drawn. It has each function written out again in mpmath, which it
differentiates, integrates or solves numerically, and it reads our keys with SymPy's parser.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import mpmath as mp

from algebench_widgets import Homework
from algebench_widgets.quiz import Question, mark_typed
from algebench_widgets.saved.homework import HOMEWORK_FORMAT, Variant

VARIANTS_A_STUDENT = 0.53
PLACES = (0.31, 0.77, 1.23)
SIGNED, SMALL = [n for n in range(-6, 7) if n], range(1, 9)

# An item, and from its numbers the true answer: a number, or a function of x.
Oracle = Callable[..., Any]


def item(text: str, ask: str = "", **vary: object) -> dict[str, Any]:
    return {"function": text, "ask": ask, "vary": vary} if ask else {"problem": text, "vary": vary}


def slope(f: Oracle) -> Oracle:
    return lambda x: mp.diff(f, x)


def tangent(f: Oracle, at: float) -> Oracle:
    return lambda x: f(at) + mp.diff(f, at) * (x - at)


def least(f: Oracle, lo: float, hi: float) -> Any:
    return mp.findroot(slope(f), (lo, hi), solver="bisect", tol=1e-24, maxsteps=200, verify=False)


# For an antiderivative, the oracle is the integrand.
CASES: list[tuple[dict[str, Any], Oracle]] = [
    (
        item("d/dx (x^n + b) sin(a x)", n=range(1, 6), a=SIGNED, b=SIGNED),
        lambda n, a, b: slope(lambda x: (x**n + b) * mp.sin(a * x)),
    ),
    (
        item("d/dx (a x + b)/(x^2 + c)", a=SIGNED, b=SIGNED, c=SMALL),
        lambda a, b, c: slope(lambda x: (a * x + b) / (x**2 + c)),
    ),
    (
        item("d/dx b ln(a x^2 + c)", a=SMALL, b=SIGNED, c=SMALL),
        lambda a, b, c: slope(lambda x: b * mp.log(a * x**2 + c)),
    ),
    (
        item("int (b x + c) e^(a x) dx", a=SIGNED, b=SMALL, c=SIGNED),
        lambda a, b, c: lambda x: (b * x + c) * mp.exp(a * x),
    ),
    (
        item(r"\int_a^b (c x^2 - x) dx", a=range(-4, 2), b=range(2, 9), c=SIGNED),
        lambda a, b, c: mp.quad(lambda x: c * x**2 - x, [a, b]),
    ),
    (
        item(r"\int_0^b c x/(x^2 + a) dx", a=SMALL, b=SMALL, c=SIGNED),
        lambda a, b, c: mp.quad(lambda x: c * x / (x**2 + a), [0, 1, b]),
    ),
    (
        item("lim x->0 (sin(a x) + c x)/(e^(b x) - 1)", a=SMALL, b=SIGNED, c=SIGNED),
        lambda a, b, c: mp.limit(lambda x: (mp.sin(a * x) + c * x) / mp.expm1(b * x), 0),
    ),
    (
        item("lim x->inf (a x^2 + c)/(b x^2 + x)", a=SIGNED, b=SIGNED, c=SMALL),
        lambda a, b, c: (a * 1e30**2 + c) / (b * 1e30**2 + 1e30),
    ),
    (
        item("a x^3 - b x + c", "minimum location", a=SMALL, b=SMALL, c=SIGNED),
        lambda a, b, c: least(lambda x: a * x**3 - b * x + c, 0, 9),
    ),
    (
        item("a x + b/x + c", "minimum value", a=SMALL, b=SMALL, c=SIGNED),
        lambda a, b, c: (f := lambda x: a * x + b / x + c)(least(f, 0.01, 9)),
    ),
    (
        item("a x^3 + b x^2", "tangent at c", a=SIGNED, b=SIGNED, c=[-2, -1, 1, 2]),
        lambda a, b, c: tangent(lambda x: a * x**3 + b * x**2, c),
    ),
    (
        item("sqrt(a x + b)", "slope at c", a=SMALL, b=SMALL, c=SMALL),
        lambda a, b, c: mp.diff(lambda x: mp.sqrt(a * x + b), c),
    ),
]


def is_true(text: str, truth: Any, *, is_integral: bool) -> bool:
    import sympy

    if text in ("none", "inf", "-inf"):
        return False
    from sympy.parsing.sympy_parser import parse_expr

    x = sympy.Symbol("x")
    f = sympy.lambdify(x, parse_expr(text, {"e": sympy.E}, transformations="all"), "mpmath")
    if not callable(truth):
        return bool(mp.almosteq(f(0), truth, 1e-9, 1e-12))
    given = slope(f) if is_integral else f
    return all(mp.almosteq(given(mp.mpf(at)), truth(mp.mpf(at)), 1e-9, 1e-12) for at in PLACES)


def faults_in(variant: Variant, oracle: Oracle) -> Iterator[str]:
    """The key must be true, and every other option and known slip false."""
    truth = oracle(**variant.values)
    question: Question
    for question in filter(None, (variant.question, variant.as_choice)):
        key, is_integral = question.answer, question.kind == "worked-antiderivative"
        if isinstance(key, int):
            claimed = {text: n == key for n, text in enumerate(question.fillers)}
        else:
            claimed = {each.key.spelling: False for each in question.slips} | {key.spelling: True}
            rounded = "" if callable(truth) else f"{float(mp.chop(truth, 1e-12)):.3g}"
            if rounded and mark_typed(question, rounded).verdict != "correct":
                yield f"{question.prompt} refuses {rounded}"
        for text, is_key in claimed.items():
            if is_true(text, truth, is_integral=is_integral) != is_key:
                yield f"{question.prompt} has {text} as {'right' if is_key else 'wrong'}"


def hand_in(hw: Homework, student: str) -> str:
    keys = (question.answer for question in hw.variant(student).questions)
    content = {
        "title": "",
        "fingerprint": hw._assignment.fingerprint,
        "student": student,
        "time": "2026-01-01T00:00:00Z",
        "answers": [f"({'ABCD'[key]})" if isinstance(key, int) else key.spelling for key in keys],
    }
    return json.dumps({"format": "algebench-hand-in", "version": 1, "content": content})


def run_class(size: int, folder: Path) -> dict[str, float]:
    """The whole job, in this process."""
    figures: dict[str, float] = {}

    def timed(name: str, work: Callable[[], Any]) -> Any:
        start = time.perf_counter()
        result = work()
        figures[f"{name}, s"] = time.perf_counter() - start
        return result

    def weigh(name: str) -> None:
        unit = 1e6 if sys.platform == "darwin" else 1e3
        figures[f"peak {name}, MB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit

    students, most = [f"s{n}" for n in range(size)], round(VARIANTS_A_STUDENT * size)
    hw = timed("set", lambda: Homework([each for each, _ in CASES], variants=most))
    figures["variants"] = sum(each["variants"] for each in hw.items)
    figures["saved file, MB"] = hw.save(folder / "hw.json").stat().st_size / 1e6
    page = timed("page", lambda: hw.to_html(folder / "page.html", students=students))
    figures["page, MB"] = page.stat().st_size / 1e6
    figures["practice page, MB"] = hw.to_html(page, practice=True).stat().st_size / 1e6
    with warnings.catch_warnings(action="ignore"):
        timed("Moodle", lambda: hw.to_moodle(folder / "a.xml", most))
        timed("QTI", lambda: hw.to_qti(folder / "a.zip", most))
    (folder / "in").mkdir()
    for student in students:
        (folder / "in" / student).write_text(hand_in(hw, student))
    grades = timed("grade", lambda: hw.grade(folder / "in"))
    assert [row["total"] for row in grades.gradebook] == [len(CASES)] * size
    weigh("before paper")
    timed("sheets", lambda: hw.to_pdf(folder / "a.pdf", students))
    timed("key", lambda: hw.to_pdf(folder / "a.pdf", students, key=True))
    weigh("with paper")
    return figures


def main() -> None:
    if len(sys.argv) == 3:
        print(json.dumps(run_class(int(sys.argv[1]), Path(sys.argv[2]))))
        return
    largest = int(sys.argv[1]) if sys.argv[1:] else 800
    runs = []
    for size in (largest // 10, largest):
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, "-m", "benchmarks.homework", str(size), folder]
            runs.append(json.loads(subprocess.check_output(command)))
            banks = HOMEWORK_FORMAT.load(Path(folder, "hw.json")).banks
    print(f"{'students':24}{largest // 10:9}{largest:9}    ratio")
    for name, small in runs[0].items():
        print(f"{name:24}{small:9.1f}{runs[1][name]:9.1f}{runs[1][name] / small:9.1f}", flush=True)
    mp.mp.dps = 30
    faults = [
        fault
        for bank, (_, oracle) in zip(banks, CASES, strict=True)
        for variant in bank.variants
        for fault in faults_in(variant, oracle)
    ]
    print(
        f"{runs[1]['variants']} variants against the oracle: {len(faults)} faults",
        *faults,
        sep="\n",
    )
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
