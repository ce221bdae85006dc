"""What goes out to a class: the page, Moodle XML, QTI and paper."""

import base64
import html
import io
import json
import re
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image
from pypdf import PdfReader

from algebench_widgets import Homework, InputError
from algebench_widgets.homework import sheets
from algebench_widgets.homework.pictures import GRID, Outline, option_figures, posed_figure
from tests.homework.support import homework

HOSTILE = 'Is <b>1</b> & "2" ]]> #panic() </script> $x<y$?'


def traits_of(path):
    return re.search(r'id="traits">(.*?)</script>', path.read_text("utf-8"))[1]


def with_other_keys(assignment):
    """The same questions, with all that could tell of a key changed."""

    def altered(variant):
        key = (question := variant.question).answer
        other = 1 - min(key, 1) if isinstance(key, int) else replace(key, approx=-7.0, latex="?")
        secrets = dict.fromkeys(("explanation", "hint", "id", "checked_as"), "?")
        secrets |= dict.fromkeys(("feedback", "fillers", "slips", "probes", "tells"), ())
        question = replace(question, answer=other, solution=None, claim=None, **secrets)
        return replace(variant, question=question, as_choice=None, values={})

    banks = (replace(b, variants=tuple(map(altered, b.variants))) for b in assignment.banks)
    return Homework(replace(assignment, banks=tuple(banks)))


def test_the_page_is_the_same_whatever_the_keys(tmp_path):
    pair = (homework(), with_other_keys(homework()._assignment))
    sealed, other = (hw.to_html(tmp_path / "a.html").read_bytes() for hw in pair)
    assert sealed == other
    practice, other = (hw.to_html(tmp_path / "a.html", True).read_bytes() for hw in pair)
    assert practice != other


def test_the_page_holds_no_graphs_formula_and_no_class_list(tmp_path):
    traits = traits_of(homework().to_html(tmp_path / "a.html", students=["lovelace"]))
    rows = json.loads(json.loads(traits)["_homework"])
    assert not {"pow", "program"} & {row for row in rows if isinstance(row, str)}
    assert traits.count("x^{3} - 12 x") == 1  # in the prompt
    assert "lovelace" not in traits
    with pytest.raises(InputError, match="practice must be True or False"):
        homework().to_html(tmp_path / "a.html", ["lovelace"])


def test_an_outline_follows_its_curve():
    variant = homework()._assignment.banks[4].variants[0]
    figure = option_figures(variant, variant.question)[variant.question.answer]
    (stroke,) = Outline.of(figure).strokes
    points = list(zip(stroke.points[::2], stroke.points[1::2], strict=True))
    inside = [(across, up) for across, up in points if 0 < up < GRID]
    assert 10 < len(inside) < 60
    for across, up in inside:
        x = figure.x.at(across / GRID)
        assert GRID * figure.y.share(x**3 - variant.values["a"] * x) == pytest.approx(up, abs=8)


def test_a_picture_that_comes_only_with_the_answer_is_not_shown_as_empty_axes():
    (variant,) = Homework([{"function": "x^2", "ask": "riemann-sum"}]).variant("s").variants
    assert posed_figure(variant, variant.question) is None
    answered = Outline.of(posed_figure(variant, variant.question, answered=True))
    assert {"line", "shading"} <= {stroke.kind for stroke in answered.strokes}


def test_the_right_graph_has_its_hole():
    hw = Homework([{"function": "(x^3 - x^2)/(x - 1)", "ask": "graph"}])
    (variant,) = hw.variant("s").variants
    figure = option_figures(variant, variant.question)[variant.question.answer]
    (ring,) = [each for each in Outline.of(figure).strokes if each.kind == "marker"]
    place = [GRID * figure.x.share(1), GRID * figure.y.share(1)]
    assert (ring.symbol, ring.points) == ("ring", pytest.approx(place, abs=1))


@pytest.fixture(scope="module")
def moodle(tmp_path_factory):
    """Each category's questions."""
    with pytest.warns(UserWarning, match="Item 1 goes as a choice, since Moodle cannot"):
        path = homework().to_moodle(tmp_path_factory.mktemp("moodle") / "a.xml", variants=4)
    categories = {}
    for question in ElementTree.parse(path).getroot():
        if question.get("type") == "category":
            questions = categories[question.findtext("category/text")] = []
        else:
            questions.append(question)
    return categories


def area_asked(text):
    b, a = re.search(r"\\int_\{0\}\^\{(\d)\} (\d) x\^\{2\}", text).groups()
    return int(a) * int(b) ** 3 / 3


def test_moodle_has_a_category_for_each_item(moodle):
    assert list(moodle) == [f"$course$/top/ Week 3 /Question {n}" for n in range(1, 7)]
    assert [[each.get("type")[0] for each in questions] for questions in moodle.values()] == [
        list(kinds) for kinds in ("mmmm", "nnnn", "nnnn", "m", "mm", "nnn")
    ]
    for question in (each for questions in moodle.values() for each in questions):
        assert [each.get("fraction") for each in question.iter("answer")].count("100") == 1


def test_moodle_takes_three_figures_and_shows_the_steps(moodle):
    for question in list(moodle.values())[1]:
        area, key = area_asked(question.findtext("questiontext/text")), question.find("answer")
        value, tolerance = float(key.findtext("text")), float(key.findtext("tolerance"))
        assert (key.get("fraction"), question.findtext("defaultgrade")) == ("100", "2")
        assert abs(float(f"{area:.3g}") - value) <= tolerance < 0.006 * area
        assert r"<br>\(\displaystyle " in question.findtext("generalfeedback/text")


def test_moodle_carries_each_graph_inside_its_option(moodle):
    for answer in list(moodle.values())[4][0].iter("answer"):
        file = answer.find("file")
        assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in answer.findtext("text")
        assert Image.open(io.BytesIO(base64.b64decode(file.text))).format == "PNG"


def quiz_in(path):
    archive = zipfile.ZipFile(path)
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    listed = [each.get("href") for each in manifest.iterfind(".//{*}file")]
    assert sorted([*listed, "imsmanifest.xml"]) == sorted(archive.namelist())
    return ElementTree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", archive.read(listed[0]))), listed


def test_canvas_draws_one_variant_from_each_group(tmp_path):
    with pytest.warns(UserWarning, match="Item 1 goes as a choice, since Canvas cannot"):
        quiz, files = quiz_in(homework().to_qti(tmp_path / "a.zip", variants=3))
    groups = quiz.findall("assessment/section/section")
    assert [group.findtext(".//selection_number") for group in groups] == ["1"] * 6
    assert [group.findtext(".//points_per_item") for group in groups] == list("121111")
    for item in groups[1].iter("item"):
        area = area_asked(html.unescape(item.findtext(".//mattext")))
        (condition,) = item.iterfind(".//respcondition[setvar]")
        lo, hi = (float(condition.findtext(f".//{end}")) for end in ("vargte", "varlte"))
        assert 0.994 * area < lo <= float(f"{area:.3g}") <= hi < 1.006 * area
    for item, variant in zip(
        groups[0].iter("item"), homework()._assignment.banks[0].variants, strict=False
    ):
        right = item.findtext(".//respcondition[setvar]//varequal")
        option = item.findtext(f".//response_label[@ident='{right}']//mattext")
        typed = unquote(re.search(r"/equation_images/(.*?)\?", option)[1])
        assert Homework([f"d/dx x^{variant.values['n']} sin({variant.values['a']}x)"]).mark(
            "s", [typed]
        )[0]["points"]
    for item in quiz.iter("item"):
        shown = {each.get("linkrefid") for each in item.iter("displayfeedback")}
        assert shown == {each.get("ident") for each in item.iter("itemfeedback")}
    pictures = re.findall(r"FILEBASE%24/([^\"]+)", "".join(quiz.itertext()))
    assert len(pictures) == 8
    assert set(pictures) == set(files[2:])


def test_a_number_too_small_for_canvas_goes_as_a_choice(tmp_path):
    hw = Homework([{"problem": r"\int_0^b x^2 dx", "vary": {"b": [0.01, 1]}}])
    with pytest.warns(UserWarning, match="so small a number"):
        quiz, _ = quiz_in(hw.to_qti(tmp_path / "a.zip"))
    assert len(quiz.findall(".//response_lid")) == 2


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_a_teachers_text_stays_text(tmp_path):
    hw = Homework([{"prompt": HOSTILE, "options": ["\x1b", "b"], "answer": 0}], title="A/B <i>")
    moodle = ElementTree.parse(hw.to_moodle(tmp_path / "a.xml"))
    escaped = '<p>Is &lt;b&gt;1&lt;/b&gt; &amp; "2" ]]&gt; #panic() &lt;/script&gt; '
    assert moodle.findtext(".//questiontext/text") == escaped + r"\(x&lt;y\)?</p>"
    assert moodle.findtext(".//category/text") == "$course$/top/ A//B <i> /Question 1"
    assert quiz_in(hw.to_qti(tmp_path / "a.zip"))[0].findtext(".//mattext").startswith(escaped)
    (page,) = pages_of(hw.to_pdf(tmp_path / "a.pdf", ["#panic() *x*"]))
    assert page.count("#panic()") == 3


def test_each_student_has_a_sheet_and_only_the_key_has_answers(tmp_path):
    students = ["Zoë", "s2", "s3"]
    pages = pages_of(homework().to_pdf(tmp_path / "a.pdf", students))
    for student, first, second in zip(students, pages[::2], pages[1::2], strict=True):
        assert first.startswith(f"Week 3 {student}")
        assert f"A car goes {homework().variant(student).variants[5].values['v']} m" in second
        assert "Sketch the graph" in second
    assert not re.search("Key|rule|cos", " ".join(pages))
    keys, *solutions = pages_of(homework().to_pdf(tmp_path / "a.pdf", students, key=True))
    cited = set(re.findall(r"solution (\d\.\d+)", keys))
    assert sorted(re.findall(r"Solution (\d\.\d+)", " ".join(solutions))) == sorted(cited)
    for student, part in zip(students, re.split("Zoë|s2|s3", keys)[1:], strict=True):
        assert f"{homework().variant(student).variants[5].values['v'] / 7:.4g}" in part


def test_two_sided_sheets_start_on_new_leaves_in_every_part(tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "_IN_A_PART", 2)
    path = Homework(["d/dx x^2"]).to_pdf(tmp_path / "a.pdf", list("abcde"), two_sided=True)
    assert [page[9:10] for page in pages_of(path)] == ["a", "", "b", "", "c", "", "d", "", "e"]
