"""A lecturer's whole job, with the students in a browser."""

import csv
import zipfile

from playwright.sync_api import expect

from algebench_widgets import FunctionAnalysis, Quiz, read_answers
from tests.browser.phone import page_width, small_targets
from tests.homework.support import ITEMS, homework, right_answers

ROSTER = [f"s{n}" for n in range(1000, 1080)]


class Page:
    """The homework's page with these settings, in the form that `open_export` takes."""

    def __init__(self, **settings):
        self.to_html = lambda path: homework().to_html(path, **settings)


def button(root, name):
    return root.get_by_role("button", name=name, exact=True)


def question(root, number):
    return root.get_by_role("region", name=f"Question {number}")


def start(root, student):
    root.get_by_label("Your name or id").fill(student)
    button(root, "Start").click()


def answer(root, answers):
    for number, text in enumerate(answers, 1):
        if text in ("(A)", "(B)", "(C)", "(D)"):
            question(root, number).locator(".ab-quiz-choice").nth("ABCD".index(text[1])).click()
        else:
            question(root, number).get_by_label("Your answer").fill(text)


def hand_in(root):
    with root.page.expect_download() as saved:
        button(root, "Hand in").click()
    return saved.value


def close_and_reopen(root):
    """A new tab has none of the old one's session."""
    page = root.page.context.new_page()
    page.goto(root.page.url)
    root.page.goto("about:blank")
    return page.locator(".ab-root")


def test_three_of_a_class_of_80_hand_in_from_phones(open_on_phone, tmp_path, serious_violations):
    root = open_on_phone(Page(students=ROSTER))
    platform = zipfile.ZipFile(tmp_path / "class.zip", "w")

    start(root, " S 1001")
    answer(root, right_answers("s1001"))
    expect(question(root, 1)).to_contain_text("Read as")
    expect(root).to_contain_text("Every question has an answer.")
    file = hand_in(root)
    platform.write(file.path(), f"one/{file.suggested_filename}")
    assert (page_width(root), small_targets(root), serious_violations(root)) == (360, [], [])

    button(root, "Not you?").click()
    start(root, "s1002")
    expect(root).to_contain_text("Not answered: 1, 2, 3, 4, 5, 6.")
    answer(root, [*right_answers("s1002")[:2], "2 +", "(B)"])
    expect(root).to_contain_text("Not answered: 5, 6. Cannot be read, so would earn nothing: 3.")
    hand_in(root)
    platform.writestr("two/text.html", f"<p>{root.get_by_label('Code to paste').input_value()}</p>")

    button(root, "Not you?").click()
    start(root, "s10003")
    expect(root).to_contain_text("not on the class list")
    start(root, "s1003")
    answer(root, right_answers("s1003")[:2])
    platform.write(hand_in(root).path(), "three/early.json")
    answer(root, right_answers("s1003")[:3])
    expect(root).to_contain_text("Your answers have changed")
    root = close_and_reopen(root)
    expect(root).to_contain_text("Not answered: 4, 5, 6.")
    platform.write(hand_in(root).path(), "three/late.json")
    button(root, "Erase…").click()
    button(root, "Erase").click()
    start(root, "s1003")
    expect(root).to_contain_text("Not answered: 1, 2, 3, 4, 5, 6.")

    platform.close()
    grades = homework().grade(tmp_path / "class.zip", ROSTER)
    with grades.to_csv(tmp_path / "marks.csv").open(encoding="utf-8-sig") as gradebook:
        totals = [row["total"] for row in csv.DictReader(gradebook)]
    assert totals == ["", "7", "3", "4", *[""] * 76]
    assert [(each["file"], each["fault"]) for each in grades.rejected] == [
        ("class.zip/three/early.json", "duplicate")
    ]
    assert [(each["question"], each["answer"]) for each in grades.mistakes] == [(4, "B: Gravity")]


def test_a_browser_that_keeps_nothing_says_so_and_still_hands_in(open_export):
    root = open_export(Page())
    root.page.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })"
    )
    root.page.reload()
    start(root, "<b>Zoë</b>")
    expect(root).to_contain_text("will not keep your answers")
    answer(root, right_answers("<b>Zoë</b>"))
    (row,) = homework().grade(hand_in(root).path()).gradebook
    assert (row["student"], row["total"]) == ("<b>Zoë</b>", 7)


def test_practice_marks_at_once_and_shows_the_steps(open_export):
    root = open_export(Page(practice=True))
    start(root, "s1")
    answer(root, [right_answers("s1")[0], "-5", "", "(B)"])
    for number in (1, 2):
        button(question(root, number), "Check").click()
    expect(question(root, 1)).to_contain_text("Correct.")
    expect(question(root, 4)).to_contain_text("Not quite.")
    question(root, 1).get_by_text("Show the steps").click()
    expect(question(root, 1)).to_contain_text("Product rule")
    prompt = question(root, 2).locator(".ab-quiz-prompt")
    before = prompt.inner_text()
    button(question(root, 2), "Try other numbers").click()
    expect(prompt).not_to_have_text(before, use_inner_text=True)
    root.page.reload()
    expect(root).to_contain_text("Right so far: 1 of 6.")
    expect(button(root, "Hand in")).to_have_count(0)


def test_an_exported_lesson_keeps_its_answers_and_hands_them_in(open_on_phone):
    own = {"prompt": "Which?", "options": ["This", "That"], "answer": 1}
    fa = FunctionAnalysis("x^2 - 1", questions=[own], seed=1)
    for widget in (fa, Quiz(fa)):
        root = open_on_phone(widget)
        expect(root.get_by_text("Hand in your answers")).to_have_count(0)
        root.locator(".ab-quiz-choice").first.click()
        root = close_and_reopen(root)
        root.get_by_text("Hand in your answers").click()
        root.get_by_label("Your name or id").fill("Zoë")
        (record,) = read_answers(hand_in(root).path())
        wanted = {"student": "Zoë", "choice": "This", "key": "That", "verdict": "incorrect"}
        assert record | wanted == record
        assert (page_width(root), small_targets(root.locator(".ab-quiz"))) == (360, [])
        button(root, "Erase…").click()
        button(root, "Erase").click()
        expect(root.locator(".ab-quiz-choice").first).to_be_enabled()
        root.page.close()


def test_in_jupyterlab_the_preview_steps_through_variants_with_their_keys(lab):
    root = lab.show(f"from algebench_widgets import Homework\nhw = Homework([{ITEMS[2]}])\nhw")
    for place in ("5 of 5", "4 of 5"):
        root.get_by_label("Previous variant").click()
        expect(root).to_contain_text(place)
    a = lab.value("hw._assignment.banks[0].variants[3].values['a']")
    expect(root).to_contain_text(f"a = {a}")
    expect(root.locator(".ab-quiz-outcome annotation").first).to_have_text(str(a))
