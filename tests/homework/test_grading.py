"""Hand-ins come from students, so nothing in one is trusted."""

import csv
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from algebench_widgets import Homework, InputError, read_answers, read_roster
from algebench_widgets.homework import hand_ins
from tests.homework.support import ITEMS, code_of, hand_in, homework, right_answers

FIXTURES = Path(__file__).parents[1] / "fixtures"
BLANK = [""] * 6


def folder_of(tmp_path, files):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return tmp_path


def totals(grades):
    return {row["student"]: row["total"] for row in grades.gradebook}


def test_bad_files_are_listed_and_the_rest_are_graded(tmp_path):
    files = {
        "s1.json": hand_in("s1"),
        "s1 early.json": hand_in("S 1", BLANK, "2026-03-01T10:30:00+01:00"),
        "s2.txt": hand_in("s2").encode("utf-16"),
        "cheat.json": hand_in("s3", BLANK, total=7, verdicts=["correct"] * 6),
        "cut.json": hand_in("s4")[:-20],
        "empty.json": "",
        "short.json": hand_in("s5", ["1"]),
        "long.json": hand_in("s6", ["x" * 5000] * 6),
        "nobody.json": hand_in(" ", BLANK),
        "deep.json": '{"format": "algebench-hand-in", "content": ' + "[" * 100_000,
        "last week.json": hand_in("s7", BLANK, hw=Homework([ITEMS[3]])),
        "lesson.json": (FIXTURES / "hand-ins/answers-v1.json").read_bytes(),
        "essay.pdf": b"%PDF-1.7\xff\xfe",
        "photo.jpg": bytes(1_000_001),
        ".DS_Store": "litter",
    }
    grades = homework().grade(folder_of(tmp_path, files))
    assert totals(grades) == {"s1": 7, "s2": 7, "s3": 0}
    damaged = ["cut.json", "empty.json", "short.json", "long.json", "nobody.json", "deep.json"]
    foreign = ["last week.json", "lesson.json", "essay.pdf", "photo.jpg"]
    assert {each["file"]: each["fault"] for each in grades.rejected} == {
        "s1 early.json": "duplicate",
        **dict.fromkeys(damaged, "damaged"),
        **dict.fromkeys(foreign, "foreign"),
    }
    assert pd.DataFrame(grades.records).groupby("student").points.sum().to_dict() == totals(grades)


def test_a_platforms_zip_of_files_and_pasted_codes(tmp_path):
    code = code_of(hand_in("s2"))
    pasted = f"<html><body><p>Here:&nbsp;{code[:40]}<br>\n{code[40:]}</p></body></html>"
    with zipfile.ZipFile(tmp_path / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("S One_17_assignsubmission_file/Week-3_s1.json", hand_in("s1"))
        archive.writestr("S Two_18_assignsubmission_onlinetext/onlinetext.html", pasted)
        archive.writestr("../../cut.txt", code_of(hand_in("s3"))[:-30])
        archive.writestr("__MACOSX/._s1.json", "litter")
        archive.writestr("bomb.json", bytes(50_000_000))
    grades = homework().grade([tmp_path / "class.zip", code_of(hand_in("s4"))])
    assert totals(grades) == {"s1": 7, "s2": 7, "s4": 7}
    assert sorted(each["fault"] for each in grades.rejected) == ["damaged", "foreign"]
    assert [path.name for path in tmp_path.iterdir()] == ["class.zip"]


def test_a_zip_member_that_is_corrupt_or_oddly_packed_spoils_only_itself(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "class.zip", "w") as archive:
        archive.writestr("s1.json", hand_in("s1"))
        archive.writestr("s2.json", hand_in("s2"))
        archive.writestr("s3.json", hand_in("s3"), zipfile.ZIP_BZIP2)
    path.write_bytes(path.read_bytes().replace(b'"s2"', b'"s9"'))
    grades = homework().grade(path)
    assert (totals(grades), len(grades.rejected)) == ({"s1": 7}, 2)


def test_a_zip_with_a_huge_listing_is_refused_before_that_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(hand_ins, "_MAX_LISTING_BYTES", 1_000)
    with zipfile.ZipFile(path := tmp_path / "class.zip", "w") as archive:
        for n in range(100):
            archive.writestr(str(n), "")
    with pytest.raises(InputError, match="lists more than"):
        homework().grade(path)


def test_too_many_files_or_a_missing_folder_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(hand_ins, "MAX_FILES", 2)
    with pytest.raises(InputError, match="more than 2 hand-ins"):
        homework().grade("\n".join(code_of(hand_in(each)) for each in "abc"))
    with pytest.raises(InputError, match="more than 2 files"):
        homework().grade(folder_of(tmp_path, dict.fromkeys("abc", "")))
    with pytest.raises(InputError, match="no file or folder"):
        homework().grade(tmp_path / "absent")


def test_the_gradebook_follows_the_roster_and_keeps_text_as_text(tmp_path):
    ids = ['=HYPERLINK("x")', "+1", "a;@SUM(A1)", "-2+3"]
    codes = [code_of(hand_in(each, BLANK)) for each in ids] + [code_of(hand_in("ZOË"))]
    grades = homework().grade(codes, students=["Zoë", "Absent"])
    with grades.to_csv(tmp_path / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    assert list(rows) == ["Zoë", "Absent", "'+1", "'-2+3", '\'=HYPERLINK("x")', "a;'@SUM(A1)"]
    assert (rows["Zoë"]["q2"], rows["Zoë"]["total"], rows["Zoë"]["out_of"]) == ("2", "7", "7")
    assert (rows["Absent"]["total"], rows["Absent"]["status"]) == ("", "missing")
    assert rows["'+1"]["status"] == "not on the roster"


def test_one_slip_is_counted_as_one_whatever_the_numbers():
    def answers(student):
        values = homework().variant(student).variants[0].values
        slip = "{n} x^({n}-1) {a} cos({a}x)".format(**values)
        return [slip if student else "7", *right_answers(student)[1:]]

    grades = homework().grade([code_of(hand_in(str(n), answers(n))) for n in range(9)])
    first, second = grades.mistakes
    assert (first["question"], first["count"], second["count"]) == (1, 8, 1)
    assert "not the product of the derivatives" in first["feedback"]


def test_correcting_a_key_keeps_hand_ins_valid_and_changing_the_numbers_does_not():
    code = code_of(hand_in("s1"))
    corrected = [*ITEMS[:3], ITEMS[3] | {"answer": "Gravity", "points": 5}, *ITEMS[4:]]
    assert totals(Homework(corrected, seed=1).grade(code)) == {"s1": 6}
    (refused,) = Homework(ITEMS, seed=2).grade(code).rejected
    assert refused["fault"] == "foreign"


def test_files_of_version_1_are_graded_as_they_were():
    hw = Homework.load(FIXTURES / "homework-v1.json")
    assert hw.variant("Zoë 1024").variants[1].values == {"a": 5, "b": 1}
    grades = hw.grade(FIXTURES / "hand-ins/hand-in-v1.json")
    verdicts = ["correct", "correct", "incorrect", "correct", "correct", "unreadable"]
    assert [record["verdict"] for record in grades] == verdicts
    answers = read_answers(FIXTURES / "hand-ins/answers-v1.json")
    assert [(each["student"], each["verdict"]) for each in answers] == [("Zoë 1024", "skipped")]


CLASS = [("1024", "Zoë Müller"), ("1025", "José Pérez")]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("ID,Name\n1024,Zoë Müller\n1025,José Pérez\n", "utf-8"),
        ("Calculus I;;\r\n;;\r\nName;ID\r\nZoë Müller;1024\r\n;\r\nJosé Pérez;1025\r\n", "cp1252"),
        ("sep=;\nName ; Student ID\nZoë Müller ; 1024.0\nJosé Pérez ; 1025.0\n-----", "utf-8-sig"),
        ("First name\tSurname\tID number\nZoë\tMüller\t1024\nJosé\tPérez\t1025\n", "utf-16"),
        (
            "Student,ID,Section\n  Points Possible,,\nZoë Müller,1024,A\nJosé Pérez,1025,A\n"
            '"Student, Test",9,A\n',
            "utf-8",
        ),
    ],
)
def test_rosters_as_they_are_really_saved(tmp_path, text, encoding):
    (path := tmp_path / "class.csv").write_bytes(text.encode(encoding))
    assert [(each.id, each.name) for each in read_roster(path)] == CLASS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,ID,SIS User ID\nA,1,7\n", "column='ID'"),
        ("Name,ID\nA,1\nB,01\n", "count as one student"),
        ("Name,ID\nA,1.23457E+11\n", "rounded the id"),
        ("Name,ID\nA,1\nB,\n", "line 3"),
        ("A,1\nB,2\n", "none headed ID or Name"),
        ("", "no students"),
    ],
)
def test_a_doubtful_roster_is_refused(tmp_path, text, message):
    (path := tmp_path / "class.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_roster(path)


def test_the_summary_shows_answers_that_could_not_be_read():
    assert "Unreadable" not in repr(homework().grade(code_of(hand_in("s1", BLANK))))
    grades = homework().grade(code_of(hand_in("s1", [*BLANK[:5], "4,29"])))
    assert "Unreadable, so given no points: '4,29' (s1, q6)" in repr(grades)


@pytest.mark.parametrize(
    ("prompt", "key", "right", "wrong"),
    [
        ("Find $f$ if $f' = x + 1$.", "(x + 1)^2/2 + C", "x^2/2 + x + c", "x^2/2 + Cx"),
        ("Solve $y' = 2t$.", "y = t^2 + C", "y = t^2 + 1 + C", "y = 2t^2 + C"),
        ("Solve $y' = y$.", "C e^x", "e^x C", "C e^x + 1"),
        ("Add $C$ to $x$.", "x + C", "C + x", "x"),
    ],
)
def test_a_teachers_key_that_adds_c_is_an_antiderivative(prompt, key, right, wrong):
    hw = Homework([{"prompt": prompt, "answer": key}])
    verdicts = [hw.mark("s1", [text])[0]["verdict"] for text in (right, wrong)]
    assert verdicts == ["correct", "incorrect"]
