import gc
import threading
import weakref
from types import SimpleNamespace

import ipywidgets
import numpy as np
import psutil
import pytest
import sympy
from IPython.core.events import EventManager, available_events
from IPython.core.interactiveshell import InteractiveShell
from ipywidgets.embed import dependency_state

from algebench_widgets import FunctionAnalysis, InputError
from algebench_widgets.lesson.state import LessonState
from algebench_widgets.widgets.function.payload import PanelContent
from tests.support import live_widgets

PROJECTILE = "h(t) = v_0 t - g t^2/2"
ALONG_A = {"views": [{"x_range": [-3, 3]}, {"x_var": "a", "values": {"x": 2}}]}


def projectile(**keywords):
    return FunctionAnalysis(PROJECTILE, values={"g": 10, "v_0": 20}, timeout=30, **keywords)


def peak(fa):
    return fa.report.features.extrema.points[0].location.approx


def test_the_report_and_the_story_follow_the_values():
    fa = projectile()
    assert peak(fa) == pytest.approx(2)
    fa.values = {"g": np.float32(5)}
    assert fa.values == {"g": 5, "v_0": 20}
    assert peak(fa) == pytest.approx(4)
    assert fa.lesson.values == fa.values


@pytest.fixture
def shell(monkeypatch):
    """Stands in for the kernel's shell, without taking over this process as a real one would."""
    shell = SimpleNamespace(events=EventManager(None, available_events))
    monkeypatch.setattr(InteractiveShell, "initialized", lambda: True)
    monkeypatch.setattr(InteractiveShell, "instance", lambda: shell)
    return shell


def test_assigned_values_are_analysed_once_when_the_cell_ends(shell):
    fa = projectile()
    shell.events.trigger("post_run_cell", None)
    sent = []
    fa.observe(lambda _: sent.append(fa._owner.state.built.report.values["g"]), "_findings")
    for g in (1, 2, 3):
        fa.values = {"g": g}
        shell.events.trigger("post_execute")  # all that follows a linked slider's message
    assert sent == []
    shell.events.trigger("post_run_cell", None)
    assert sent == [3]
    assert shell.events.callbacks["post_run_cell"] == []


def test_embedded_state_holds_the_findings_for_its_values():
    fa = projectile()
    fa.values = {"g": 2}
    assert dependency_state(fa)[fa.model_id]["state"]["_content"]["lesson"]["values"]["g"] == 2


def test_the_panel_lists_the_points_that_the_view_shows():
    fa = FunctionAnalysis("e^(-t/9) cos(4t) + 1/(9 + t^2)", context="physics", timeout=30)
    lo, hi = fa.lesson.views[0].x_range
    shown = {p.location.approx for p in fa.report.features.zeros.points}
    shown = {x for x in shown if lo <= x <= hi}
    panel = PanelContent.of(fa.report, fa.lesson)
    (zeros,) = (section for section in panel.sections if section.feature == "zeros")
    assert len(shown & {row.x for row in zeros.rows}) == min(len(shown), 8) > 4
    assert fa.report.window is None


@pytest.mark.parametrize(
    ("trait", "value", "cause"),
    [
        ("values", {"v0_": 1}, "Unknown parameter"),
        ("values", {"t": 1}, "swept variable"),
        ("values", {"g": float("nan")}, "finite"),
        ("values", [1, 2], "must be a dict"),
        ("pinned", 2, "list of finite numbers"),
        ("pinned", [1, "two"], "two"),
        ("pinned", range(10**9), "at most 12"),
        ("expression", "x +* 2", r"\^"),
    ],
)
def test_a_bad_assignment_names_its_cause_and_changes_nothing(trait, value, cause):
    fa = projectile()
    before = (fa.expression, fa.get_state())
    with pytest.raises(InputError, match=cause):
        setattr(fa, trait, value)
    assert (fa.expression, fa.get_state()) == before


def test_a_refused_constructor_leaves_no_widget_behind():
    projectile()
    before = len(live_widgets())
    with pytest.raises(InputError, match="Did you mean 'window'"):
        FunctionAnalysis("x^2", windw=(0, 1))
    with pytest.raises(InputError):
        FunctionAnalysis("x^2 +")
    assert len(live_widgets()) == before


def test_values_can_be_linked_both_ways():
    fa, slider = projectile(), ipywidgets.FloatSlider()
    ipywidgets.link((fa, "values"), (slider, "value"), (lambda v: v["g"], lambda g: {"g": g}))
    slider.value = 3
    assert fa.values == {"g": 3, "v_0": 20}
    fa.set_state({"values": {"g": 7, "v_0": 20}})
    assert slider.value == 7


def test_an_edit_keeps_what_still_applies():
    fa = projectile(window=(0, 5), title="Throw", glossary={"g": "gravity", "v_0": "speed"})
    fa.pinned = [1]
    seen = []
    fa.observe(lambda _: seen.append(fa.report.variables), "expression")
    fa.expression = sympy.Symbol("g") * sympy.Symbol("t") ** 3
    assert seen == [("g", "t")]
    assert (fa.values, fa.pinned) == ({"g": 10}, [])
    assert fa.lesson.views[0].x_range == (0, 5)
    assert fa.lesson.title != "Throw"
    assert fa.lesson.variables[1].gloss == "gravity"


@pytest.mark.parametrize("reopened", [False, True])
def test_an_edit_keeps_a_moved_value_that_has_been_analysed_since(tmp_path, reopened):
    fa = FunctionAnalysis("a x^2 + b x", timeout=30)
    fa.values = {"a": 7.5}
    assert fa.report.values["a"] == 7.5
    if reopened:
        fa = FunctionAnalysis.load(fa.save(tmp_path / "lesson.json"))
    fa.expression = "a x^3 + b x"
    assert fa.values["a"] == 7.5
    assert [each.name for each in fa.lesson.variables if each.chosen] == ["b"]


def test_the_page_is_sent_a_change_in_one_message_and_never_its_own(monkeypatch):
    fa, sent = projectile(), []
    monkeypatch.setattr(fa, "send_state", lambda names: names and sent.append(set(names)))
    fa.set_state({"values": {"g": 4, "v_0": 20}, "pinned": [1]})
    assert sent == []
    fa.expression = "g t"
    of_the_formula = {"_content", "_findings", "_physics", "_quiz"}
    assert sent == [{"values", "pinned", "_arranged", *of_the_formula}]
    fa.set_state({"values": {"g": 4, "v_0": 20}})
    assert sent[1:] == [{"values"}]


def test_a_slow_observer_holds_up_no_other_thread():
    fa, entered, leave = projectile(), threading.Event(), threading.Event()
    fa.observe(lambda _: (entered.set(), leave.wait(60)), "pinned")
    (thread := threading.Thread(target=setattr, args=(fa, "pinned", [1]))).start()
    assert entered.wait(60)
    fa.values = {"g": 5}
    assert peak(fa) == pytest.approx(4)
    assert thread.is_alive()
    leave.set()
    thread.join()


def test_values_from_a_page_that_has_not_heard_of_an_edit_are_ignored():
    fa = projectile()
    fa.expression = "g t"
    fa.set_state({"values": {"g": 4, "v_0": 1}})
    assert fa.values == {"g": 4}


def test_a_view_along_a_parameter_has_findings_of_its_own():
    fa = FunctionAnalysis("x^2 - a^2", values={"a": 1}, proposal=ALONG_A, timeout=30)
    fa.set_state({"_view": fa.lesson.views[1].id, "values": {"a": 1, "x": 2}})
    zeros = fa._owner.update(LessonState.refreshed).reports["a"].features.zeros.points
    assert [zero.location.approx for zero in zeros] == [-2, 2]
    assert (fa.report.variable, fa.report.values) == ("x", {"a": 1})
    fa.set_state({"_view": fa.lesson.views[0].id, "values": {"a": 1}})
    assert fa.values == {"a": 1}


def test_save_and_load_keep_everything_and_analyse_nothing(tmp_path, monkeypatch):
    fa = projectile(seed=3)
    fa.values, fa.pinned = {"g": 1.6}, [0.5, 2]
    fa.more_questions(2)
    path = fa.save(tmp_path / "lesson.json")
    monkeypatch.setattr("algebench_widgets.lesson.state.analyze", None)
    loaded = FunctionAnalysis.load(path)
    assert (loaded.expression, loaded.values, loaded.pinned) == (PROJECTILE, fa.values, [0.5, 2])
    assert loaded.lesson.to_dict() == fa.lesson.to_dict()
    assert loaded.report.to_dict() == fa.report.to_dict()
    assert loaded.comm is not None


@pytest.mark.parametrize(
    ("write", "name", "said"),
    [("save", "a.PNG", "holds JSON, not PNG"), ("to_html", "a.pdf", "holds HTML, not PDF")],
)
def test_a_file_named_as_another_kind_is_written_with_a_warning(tmp_path, write, name, said):
    with pytest.warns(UserWarning, match=said) as warned:
        assert getattr(projectile(), write)(tmp_path / name).exists()
    assert warned.pop(UserWarning).filename == __file__


def test_the_text_summary_gives_nothing_away_in_predict_mode():
    def text(mode):
        return projectile(mode=mode)._repr_mimebundle_()[0]["text/plain"]

    assert "maximum" in text("explore").lower()
    assert "maximum" not in text("predict").lower()


def test_the_figure_and_the_picture_follow_the_sliders():
    fa = projectile()
    before = fa._repr_mimebundle_()[0]["image/svg+xml"]
    fa.values = {"g": 20}
    assert fa._repr_mimebundle_()[0]["image/svg+xml"] != before
    tops = [max(y for y in trace.y if y is not None and y == y) for trace in fa.to_figure().data]
    assert max(tops) == pytest.approx(10, rel=1e-3)
    with pytest.raises(InputError, match="Nothing to plot"):
        FunctionAnalysis("7").to_figure()


def test_closed_widgets_are_freed_and_leave_no_thread_or_process():
    projectile().close()
    before = (threading.active_count(), len(psutil.Process().children(recursive=True)))
    references = []
    for _ in range(20):
        fa = projectile()
        references.append(weakref.ref(fa))
        fa.close()
    del fa
    gc.collect()
    assert [reference() for reference in references] == [None] * 20
    assert threading.active_count() <= before[0]
    assert len(psutil.Process().children(recursive=True)) <= before[1]


ARRHENIUS = "k = A e^(-E_a/(R T))"


@pytest.mark.parametrize(
    ("arguments", "is_guess"),
    [
        ((ARRHENIUS,), True),
        (("G m/r^2",), True),
        ((ARRHENIUS, "T"), False),
        (("k(A) = A e^(-E_a/(R T))",), False),
        (("a x^2",), False),
        (("q^2",), False),
    ],
)
def test_the_page_offers_other_variables_where_the_swept_one_is_a_guess(arguments, is_guess):
    assert (
        FunctionAnalysis(*arguments, timeout=30).get_state()["_content"]["variable_is_guess"]
        == is_guess
    )


def test_a_reload_builds_no_tools():
    fa = projectile()
    before = fa._owner.state
    fa._get_embed_state()
    assert not fa._owner.state.tools.are_wanted
    assert fa._owner.state.built is before.built
