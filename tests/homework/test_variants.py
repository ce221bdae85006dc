"""Setting homework: the numbers drawn, the checks on them, and who gets which."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from algebench_widgets import Homework, InputError
from algebench_widgets.figure.text import plain_prose
from algebench_widgets.homework.bank import set_homework
from algebench_widgets.homework.draws import Space
from algebench_widgets.homework.students import student_key, variant_index
from algebench_widgets.homework.templates import fill_prose
from algebench_widgets.quiz import mark_typed
from tests.homework.support import ITEMS, homework, right_answers

STUDENT_CASES = json.loads(Path(__file__).with_name("student_cases.json").read_bytes())


def variants_of(item, **settings):
    return Homework([item], **settings)._assignment.banks[0].variants


def test_every_students_right_answers_earn_full_marks():
    for student in range(30):
        records = homework().mark(student, right_answers(student))
        assert [record["verdict"] for record in records] == ["correct"] * 6
        assert sum(record["points"] for record in records) == 7


def test_wrong_blank_and_unreadable_answers_earn_nothing():
    records = homework().mark("s1", ["d/dx x^2 sin x", "-1", "", "Gravity", "Z", "4 +"])
    verdicts = ["unreadable", "incorrect", "unreadable", "incorrect", "unreadable", "unreadable"]
    assert [record["verdict"] for record in records] == verdicts
    assert sum(record["points"] for record in records) == 0
    with pytest.raises(InputError, match="list of 6 answers"):
        homework().mark("s1", ["1"])


@pytest.mark.parametrize("answer", ["A", "a", "(A)", "a)", "Drag", " drag "])
def test_an_option_is_given_by_its_letter_or_its_text(answer):
    assert homework().mark("s1", ["", "", "", answer, "", ""])[3]["verdict"] == "correct"


def test_a_class_gets_different_sheets():
    sheets = {str(homework().variant(f"s{n}").variants) for n in range(80)}
    assert len(sheets) >= 75


@pytest.mark.parametrize("case", STUDENT_CASES, ids=lambda case: case["key"])
def test_the_deal_never_changes(case):
    assert student_key(case["id"]) == case["key"]
    assert variant_index("1", case["id"], 2, 1000) == case["variant"]


def test_case_and_spacing_do_not_change_a_variant():
    ids = ["Zoë Straße", "  ZOE\u0308   STRASSE", "zoëstrasse"]
    assert len({str(homework().variant(each).variants) for each in ids}) == 1
    assert homework().variant("007").variants == homework().variant(7).variants


def test_the_same_items_and_seed_give_the_same_homework_and_another_seed_does_not(tmp_path):
    first, again, other = (Homework(ITEMS[1:3], seed=seed) for seed in (1, 1, 2))
    assert first._assignment == again._assignment
    assert first._assignment.banks != other._assignment.banks
    assert Homework.load(first.save(tmp_path / "hw.json"))._assignment == first._assignment


def test_a_saved_key_that_is_no_option_is_damage(tmp_path):
    saved = json.loads(homework().save(path := tmp_path / "hw.json").read_bytes())
    saved["content"]["banks"][3]["variants"][0]["question"]["answer"] = 2
    path.write_text(json.dumps(saved))
    with pytest.raises(InputError, match="damaged"):
        Homework.load(path)


def test_numbers_are_put_in_tidily():
    item = {"problem": "d/dx a x^n + b x + c", "vary": {"a": [1, -1], "n": [2, 3]}}
    item["vary"] |= {"b": [-1, 0, 1], "c": [-3, 0]}
    prompts = [plain_prose(each.question.prompt) for each in variants_of(item)]
    assert len(prompts) == 24
    assert "Find (d/dx)[−x² − x − 3]." in prompts
    assert not [each for each in prompts if re.search(r"[01]x|[+−] ?−|[+−] 0", each)]


@pytest.mark.parametrize(
    ("prose", "filled"),
    [
        ("A mass of {a} kg, a lot.", "A mass of 1 kg, a lot."),
        ("Solve $a x + b = 0$.", "Solve $x - 3 = 0$."),
        ("It is {2a - b} m.", "It is 5 m."),
        ("Find $f'(b)$ on $[b, a]$.", "Find $f'(-3)$ on $[-3, 1]$."),
        ("Let $a = {a}$.", "Let $a = 1$."),
    ],
)
def test_a_teachers_prose_takes_the_numbers(prose, filled):
    draw = {name: values[0] for name, values in Space.of({"a": 1, "b": -3}, None).choices.items()}
    assert fill_prose(prose, draw) == filled


@pytest.mark.parametrize("where", ["a < b and a + b != 4", lambda a, b: a < b and a + b != 4])
def test_a_condition_keeps_only_some_draws(where):
    vary = {"a": np.arange(1, 4), "b": {1, 2, 3}}
    variants = variants_of({"problem": r"\int_a^b x dx", "vary": vary, "where": where})
    assert sorted(tuple(each.values.values()) for each in variants) == [(1, 2), (2, 3)]


@pytest.mark.parametrize(
    ("item", "kept", "dropped"),
    [
        ({"problem": "int x e^(a x) dx", "vary": {"a": [-1, 0, 1]}}, 2, {"degenerate": 1}),
        ({"problem": "d/dx x^2/a", "vary": {"a": [0, 1, 2]}}, 2, {"degenerate": 1}),
        ({"problem": r"\int_1^b x dx", "vary": {"b": [1, 2, 3]}}, 2, {"degenerate": 1}),
        ({"problem": "d/dx a^2 x^3", "vary": {"a": [-2, 1, 2]}}, 2, {"repeat": 1}),
        (
            {"function": "x^3 + a x", "vary": {"a": [-12, -3, 3]}, "ask": "extremum-location"},
            2,
            {"degenerate": 1},
        ),
        ({"problem": "int e^(x^n) x^2 dx", "vary": {"n": [1, 3, 7]}}, 2, {"undecided": 1}),
    ],
)
def test_unusable_draws_are_dropped_and_counted(item, kept, dropped):
    (summary,) = Homework([item]).items
    assert (summary["variants"], summary["dropped"]) == (kept, dropped)


def test_if_one_answer_must_be_chosen_then_all_are():
    variants = variants_of({"problem": "lim x->0 sin(x)/x^n", "vary": {"n": [1, 2, 3]}})
    assert {each.question.way for each in variants} == {"choice"}


def test_a_tools_question_is_set_at_the_teachers_settings():
    settings = {"on": (0, "2a"), "n": "n", "rule": "right"}
    item = {"function": "x^2", "ask": "riemann-sum", "settings": settings}
    variants = variants_of(item | {"vary": {"a": [1, 2], "n": [2, 4]}})
    assert len(variants) == 4
    for each in variants:
        n, width = each.values["n"], 2 * each.values["a"] / each.values["n"]
        assert each.question.answer.approx == sum((k * width) ** 2 * width for k in range(1, n + 1))


def test_derivative_means_the_first_for_everyone():
    item = {"function": "x^3 - a x", "vary": {"a": range(1, 7)}, "ask": "derivative"}
    for each in variants_of(item):
        assert mark_typed(each.question, f"3x^2 - {each.values['a']}").verdict == "correct"


def test_answers_may_be_given_in_any_unit():
    speed = {"prompt": "{s} m in 4 s?", "answer": "s/4", "unit": "m/s", "vary": {"s": [20, 40]}}
    throw = {"function": "h = v t - g t^2/2", "ask": "maximum value", "domain": (0, None)}
    throw |= {"units": {"t": "s", "v": "m/s", "g": "m/s^2"}, "vary": {"v": [20, 30], "g": 10}}
    for seed in range(4):
        assert {each.question.way for each in variants_of(throw, seed=seed)} == {"number"}
    hw = Homework([speed, throw])
    first, second = hw.variant("s1").variants
    assert re.search(r"v = \d0 ?m/s", plain_prose(second.question.prompt))
    kmh, height = 0.9 * first.values["s"], second.values["v"] ** 2 / 20
    right = hw.mark("s1", [f"{kmh:g} km/h", f"{100 * height:g} cm"])
    wrong = hw.mark("s1", [f"{kmh:g}", f"{height:g} s"])
    assert [each["verdict"][0] for each in right + wrong] == list("cciu")
    assert right[1]["key"] == f"{height:g} m"


def test_a_teachers_key_may_have_letters_that_the_prompt_shows():
    item = {"prompt": r"Differentiate $k \sin(a \theta)$.", "answer": "a k cos(a theta)"}
    hw = Homework([item | {"vary": {"a": [2, 3]}}])
    a = hw.variant(1).variants[0].values["a"]
    answers = (f"{a}k cos({a}θ)", f"{a} cos({a}θ)", f"k cos({a}θ)")
    assert [hw.mark(1, [each])[0]["points"] for each in answers] == [1, 0, 0]


def test_a_problem_can_be_asked_as_a_wrong_step():
    item = {"problem": "d/dx x^2 sin(a x)", "vary": {"a": [2, 3]}, "ask": "wrong-step"}
    assert [each.question.kind for each in variants_of(item)] == ["wrong-step"] * 2


def test_the_place_of_the_right_option_says_nothing():
    item = {"prompt": "What is $a + 1$?", "options": ["$a + 1$", "$a$", "$a - 1$"], "answer": 0}
    variants = variants_of(item | {"vary": {"a": range(2, 32)}})
    assert {each.question.answer for each in variants} == {0, 1, 2}
    for each in variants:
        assert each.question.options[each.question.answer] == f"${each.values['a'] + 1}$"


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ("x^2", "no limit, derivative or integral"),
        ({"problem": "d/dx x", "vari": {}}, "Did you mean 'vary'"),
        ({"problem": "d/dx a x", "vary": {"b": [1, 2]}}, "no such letter"),
        ({"problem": "d/dx a x", "vary": {"x": [1, 2]}}, "x is the variable"),
        ({"problem": "d/dx a x", "vary": {"a": []}}, "between 1 and 10,000"),
        ({"problem": "d/dx a x", "vary": {"a": range(10**12)}}, "between 1 and 10,000"),
        ({"problem": "d/dx a x", "vary": {"a": [float("nan")]}}, "takes numbers"),
        ({"problem": "d/dx a x", "vary": {"a": [0, 1]}}, r"Give more values to a \(now 2\)"),
        ({"problem": "d/dx a x", "vary": {"a": [1, 2]}, "where": "a > 5"}, "loosen where"),
        ({"problem": "d/dx a x", "vary": {"a": [1, 2]}, "where": "z > 5"}, "letter in where"),
        ({"problem": "d/dx a x", "vary": {"a": [1, 2]}, "where": lambda b: 1}, "where failed"),
        ({"problem": "d/dx x", "points": -1}, "points must be"),
        ({"function": "x^2", "ask": "extremum-locaton"}, "Did you mean 'extremum-location'"),
        ({"function": "x^2", "prompt": "?", "answer": 1, "claim": "minimum location"}, "wrong"),
        ({"function": "x^3 - x", "ask": "extremum-location", "prompt": "Max?"}, "Give a claim"),
        ({"function": "x^2", "ask": "slope", "settings": {"at": 1}}, "takes settings"),
        ({"function": "x^2", "ask": "riemann-sum", "settings": {"m": 1}}, "setting of riemann"),
        ({"prompt": "The capital?", "answer": "Paris"}, '"options" for a word'),
        ({"prompt": "{a} kg weighs?", "answer": "9.8a N", "vary": {"a": [1, 2]}}, "letter N"),
        ({"problem": "d/dx (x^3+x+1)^4 sin(3x^2+1) e^(2x^2-x)/(x^4+2)"}, "200 characters"),
        ({"prompt": "How far?", "answer": "2a", "vary": {"a": [1, 2]}}, "Show a in the prompt"),
    ],
)
def test_a_bad_item_is_named(item, message):
    with pytest.raises(InputError, match=f"(?s)^Item 2: .*{message}"):
        Homework([ITEMS[3], item])


def test_a_teachers_key_never_goes_out_with_numbers_for_which_it_is_wrong():
    item = {"function": "x^2 - a^2", "prompt": "Where is the root above 0?", "answer": "a"}
    hw = Homework([item | {"claim": "zero location on (0, 9)", "vary": {"a": [-2, 1, 3]}}])
    assert hw.items[0]["variants"] == 2
    assert re.match("With a = -2: Its key .* is wrong", hw.items[0]["reasons"][0])


@pytest.mark.parametrize(
    ("items", "settings", "message"),
    [
        ([], {}, "1 to 50 items"),
        (["d/dx x"] * 51, {}, "1 to 50 items"),
        ("d/dx x", {}, "a list"),
        (["d/dx x"], {"variants": 1001}, "1 to 1,000"),
        ([{"problem": "d/dx a x", "vary": {"a": range(999)}}] * 11, {"variants": 999}, "10,000"),
        (["d/dx x"], {"seed": 1.5}, "seed must be"),
        (["d/dx x"], {"titel": ""}, "Did you mean 'title'"),
    ],
)
def test_limits(items, settings, message):
    with pytest.raises(InputError, match=message):
        Homework(items, **settings)


def test_progress_rises_and_an_interruption_gets_through():
    shares = []

    def progress(_label, share):
        shares.append(share)
        if share > 0.7:
            raise KeyboardInterrupt

    settings = {"title": "T", "seed": 0, "variants": 9, "at_least": 2, "timeout": None}
    with pytest.raises(KeyboardInterrupt):
        set_homework(ITEMS[1:3], **settings, progress=progress)
    assert len(shares) > 8
    assert shares == sorted(shares)
