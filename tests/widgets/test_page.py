"""What every widget gets from its base."""

import gc
import json
import os
import subprocess
import sys
import threading
import weakref

import ipywidgets
import psutil
import pytest
from ipywidgets.embed import dependency_state

import algebench_widgets as aw

MAKERS = {
    "FunctionAnalysis": lambda **keywords: aw.FunctionAnalysis("a sin x", **keywords),
    "Quiz": lambda **keywords: aw.Quiz("x^3 - 3x", **keywords),
    "GraphEvidence": lambda **keywords: aw.GraphEvidence(**keywords),
    "SessionTimeline": lambda **keywords: aw.SessionTimeline(**keywords),
}
each_widget = pytest.mark.parametrize("make", MAKERS.values(), ids=MAKERS)


def printed_by(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, text=True, env=os.environ | environment).strip()


@each_widget
def test_a_misspelt_keyword_is_refused_by_name(make):
    with pytest.raises(aw.InputError, match=r"'layuot'\. Did you mean 'layout'"):
        make(layuot={})


@each_widget
def test_a_closed_widget_is_freed(make):
    widget = make()
    widget.close()
    reference = weakref.ref(widget)
    del widget
    gc.collect()
    assert reference() is None


@each_widget
def test_the_page_can_call_only_what_is_marked(make, monkeypatch):
    widget, replies = make(), []
    monkeypatch.setattr(widget, "send", replies.append)
    widget._handle_custom_msg({"request": "1", "name": "summary", "args": {}}, [])
    assert [reply["status"] for reply in replies] == ["failed"]


def test_twenty_widgets_save_under_4_mb():
    formulas = ["x^3/(e^x-1)", "e^(-b t) cos(omega t)", "tan(k x) - x", "(x^2 - a)/(x - 1)"]
    widgets = [aw.FunctionAnalysis(f"{n} + {f}") for n in range(5) for f in formulas]
    state = {"state": dependency_state(widgets, drop_defaults=False)}
    notebook = {"metadata": {"widgets": {"application/vnd.jupyter.widget-state+json": state}}}
    assert 1_000_000 < len(json.dumps(notebook, indent=1)) < 4_000_000


def test_rerunning_a_cell_leaks_no_process_or_thread():
    def census():
        return len(psutil.Process().children(recursive=True)), threading.active_count()

    aw.FunctionAnalysis("x^2 - 0.5")
    processes, threads = census()
    for run in range(200):
        aw.FunctionAnalysis(f"x - {run}")
    assert census()[0] <= processes
    assert census()[1] <= threads


def test_the_bundle_is_sent_again_after_everything_was_closed():
    first = aw.SessionTimeline()._bundle
    assert aw.SessionTimeline()._bundle is first
    ipywidgets.Widget.close_all()
    assert aw.SessionTimeline()._bundle.comm is not None


def test_the_bundle_goes_inline_on_request():
    code = "import algebench_widgets as aw; w = aw.SessionTimeline(); print(w._bundle, len(w._esm))"
    shared, size = printed_by(code, ALGEBENCH_INLINE="1").split()
    assert shared == "None"
    assert int(size) > 1_800_000


@pytest.mark.parametrize(
    ("use", "unused"),
    [
        ("SessionTimeline()", {"sympy", "flint", "cv2", "dspy", "openai"}),
        ("FunctionAnalysis('x^2')", {"sympy", "cv2", "scipy", "dspy", "openai"}),
        ("analyze('x^2')", {"sympy", "ipywidgets"}),
    ],
)
def test_each_job_imports_only_what_it_uses(use, unused):
    loaded = printed_by(f"import sys, algebench_widgets as aw; aw.{use}; print(*sys.modules)")
    assert unused & set(loaded.split()) == set()
