import msgspec
import pytest

from algebench_widgets.cas import Features, Report
from algebench_widgets.lesson import (
    Note,
    Proposal,
    ProposedView,
    RankedFeature,
    adopt_proposal,
    build,
)
from tests.lesson.support import THROW, THROW_VALUES, built, lesson, notes


def throw(**proposal):
    return lesson(THROW, values=THROW_VALUES, proposal=proposal)


def by_model(expression, **proposal):
    return adopt_proposal(built(expression), Proposal(**proposal, source="model")).lesson


def test_every_view_gets_a_note_when_all_is_well():
    made = lesson("e^(-t/20) cos(3t)")
    assert [note.view for note in notes(made, "view-ranges", "ok")] == ["v1-t", "v2-t"]
    assert made.construction.summary == "2 views: every check passed."


@pytest.mark.parametrize("view", [{"x_var": "z"}, {"values": {"k": 1}}])
def test_a_view_with_an_unknown_symbol_gets_no_tab(view):
    made = throw(views=[view, {"x_range": [0, 5]}])
    assert [(view.id, view.x_range) for view in made.views] == [("v1-t", (0, 5))]
    assert len(notes(made, "view-symbols", "dropped")) == 1


def test_if_no_view_survives_the_lesson_says_so():
    made = throw(views=[{"x_var": "z"}])
    assert (made.views, made.outcome) == ((), "no_usable_view")
    assert "warning" in made.construction.summary


def test_a_models_bad_views_do_not_cost_the_chart():
    made = by_model("x^2 - 1", views=(ProposedView(x_var="z"),))
    assert (made.outcome, len(made.views)) == ("plotted", 1)
    assert notes(made, "view-symbols", "warning")


def test_a_rescaled_copy_is_dropped():
    assert len(throw(views=[{"x_range": [0, 5]}, {"x_range": [-0.2, 4.8]}]).views) == 1


def test_bad_companions_and_annotations_are_dropped_and_counted():
    annotations = [
        {"kind": "vline", "at": "v_0/g", "label": "apex"},
        {"kind": "band", "at": 0},
        {"kind": "hline", "at": "k"},
        {"kind": "vline", "at": "2 t"},
        {"kind": "circle", "at": 1},
        {"kind": "hline", "at": "sqrt(-g)"},
        {"kind": "band", "at": 0, "to": r"\frac{v_0}{g}"},
    ]
    companions = ["y = v_0 t", "v_0 t +", "k t", "__import__('os')"]
    made = throw(views=[{"companions": companions, "annotations": annotations}])
    (view,) = made.views
    assert [companion.curve.text for companion in view.companions] == ["v_0*t"]
    assert [annotation.kind for annotation in view.annotations] == ["vline", "band"]
    assert view.annotations[0].at.variables == ("g", "v_0")
    assert "8 items dropped" in made.construction.summary


def test_the_ceilings_hold():
    overlays = {
        "companions": [f"{n} t" for n in range(9)],
        "annotations": [{"kind": "hline", "at": n} for n in range(9)],
    }
    views = [{"values": {"g": g}, **overlays} for g in (1, 2, 3, 4)]
    made = lesson(THROW, values={"v_0": 20}, proposal={"views": views})
    assert [(len(view.companions), len(view.annotations)) for view in made.views] == [(3, 4)] * 3


def test_the_callers_values_and_window_win():
    view = {"x_range": [0, 9], "values": {"g": 1.6, "v_0": 5}}
    made = built(THROW, values={"g": 9.8}, window=(0, 2), proposal={"views": [view]})
    assert made.lesson.views[0].x_range == (0, 2)
    assert made.lesson.views[0].values == made.report.values == {"g": 9.8, "v_0": 5}
    assert notes(made.lesson, "values", "changed")[0].detail == {"g": 1.6}


def test_glosses_title_the_axes_and_an_absent_symbol_is_dropped():
    glossary = {"t": "time (s)", "h": "height (m)", r"\omega": "pulse", "v_{0}": "launch speed"}
    made = lesson(
        f"h(t) = {THROW}", glossary=glossary, title="A throw", proposal={"title": "Other"}
    )
    assert made.title == "A throw"
    assert (made.views[0].x_label, made.views[0].y_label) == ("$t$, time (s)", "$h$, height (m)")
    assert {v.name: v.gloss_source for v in made.variables} == {
        "t": "teacher",
        "g": "rules",
        "v_0": "teacher",
    }
    assert [note.detail["symbol"] for note in notes(made, "glossary", "dropped")] == [r"\omega"]


def test_a_top_ranked_feature_must_exist():
    ranking = tuple(
        RankedFeature(*each) for each in [("singularities", 5), ("beauty", 5), ("roots", 9)]
    )
    made = by_model("x^2 - 1", features=ranking)
    assert [(each.feature, each.usefulness) for each in made.features] == [("zeros", 5)]
    assert len(notes(made, "ranking", "dropped")) == 2


def test_a_top_ranked_feature_must_be_shown():
    made = throw(features=[{"feature": "extrema", "usefulness": 5}], views=[{"x_range": [-1, 1]}])
    assert "no view shows" in notes(made, "ranking", "warning")[0].message


@pytest.mark.parametrize(
    ("story", "flagged"),
    [
        ("It peaks at 2.04 s, 20.4 m up, with g = 9.8 m/s^2.", ()),
        (r"It lands at $t = \frac{2 v_0}{g} \approx 4.08$.", ()),
        ("It has 2 zeros.", ()),
        ("It peaks at 3.7 s.", ("3.7",)),
        ("It peaks at -20.4 m.", ("-20.4",)),
        (r"It peaks at $t \approx 2.4$.", ("2.4",)),
        (r"It lands at $t = 3 v_0/g$.", ("$3 v_0/g$",)),
        (r"It reaches $1.5 \times 10^{3}$ m.", (r"1.5 \times 10^{3}",)),
    ],
)
def test_a_number_that_nothing_bears_out_is_flagged(story, flagged):
    made = throw(story=story)
    assert made.unsupported_numbers == flagged
    assert len(notes(made, "prose", "warning")) == len(flagged)


def test_a_large_number_may_be_rounded_to_tens():
    made = by_model("(x - 10347)^2", story="It is lowest near 10350, not at 10380.")
    assert made.unsupported_numbers == ("10380",)


def test_only_a_views_own_text_may_quote_its_edges():
    made = throw(
        story="It peaks at 4.7 s.",
        views=[{"x_range": [-1, 4.7], "rationale": "Runs from -1 to 4.7 s."}],
    )
    assert [note.view for note in notes(made, "prose", "warning")] == [None]


def test_a_hole_is_never_told_as_a_blow_up():
    made = by_model("(x^2-1)/(x-1)", story="It blows up at $x = 1$.", title="A hole, not a pole")
    assert (made.story_source, made.title_source) == ("rules", "model")
    assert "hole" in made.story
    assert by_model("1/(x-1)", story="It blows up at $x = 1$.").story_source == "model"


def test_a_contradicted_question_is_dropped_and_the_round_is_filled():
    question = {
        "prompt": "Where is the peak?",
        "options": ["v_0/g", "2 v_0/g"],
        "claim": "maximum location",
    }
    made = throw(
        questions=[{**question, "answer": 1}, {**question, "answer": 7}, {**question, "answer": 0}]
    )
    assert [question.source for question in made.questions] == [
        "teacher",
        "rules",
        "rules",
        "rules",
    ]
    assert made.questions[0].checked
    assert len(notes(made, "questions", "dropped")) == 2


def test_an_abstention_leaves_the_rules_lesson_and_the_proposers_notes_are_kept():
    first = built("x^2 - 1")
    note = Note("proposal", "dropped", None, "Dropped a malformed view.")
    made = adopt_proposal(first, Proposal(abstention="Too plain.", source="model"), [note]).lesson
    assert (made.source, made.views, made.story) == (
        "rules",
        first.lesson.views,
        first.lesson.story,
    )
    assert made.construction.summary == "1 view: 1 warning, 1 item dropped."


@pytest.mark.parametrize(("expression", "cause"), [("5", "constant"), ("sqrt(-1-x^2)", "no real")])
def test_nothing_to_plot_says_why(expression, cause):
    made = lesson(expression)
    assert (made.outcome, made.views, made.questions) == ("nothing_to_plot", (), ())
    assert made.outcome_message.startswith("Nothing to plot, because")
    assert cause in made.outcome_message


def test_a_failed_analysis_still_draws_and_claims_nothing(monkeypatch):
    def fail(formula, values, window, timeout):
        return Report(
            formula, formula.variable, formula.variables, None, values, window, Features()
        )

    monkeypatch.setattr(build, "analyze", fail)
    made = lesson("x e^(-x)")
    assert (made.outcome, made.story, len(made.views)) == ("analysis_failed", "", 1)
    assert all(
        each.usefulness == 0 and "not the same as none" in each.reason for each in made.features
    )
    assert notes(made, "view-ranges", "warning")[0].detail["checked"] is False
    assert not notes(made, "view-ranges", "ok")


def with_line(expression, kind, at, label, source="model"):
    view = {"annotations": [{"kind": kind, "at": at, "label": label}]}
    proposal = msgspec.convert({"views": [view], "source": source}, Proposal)
    return adopt_proposal(built(expression), proposal).lesson


@pytest.mark.parametrize(
    ("expression", "kind", "at", "label", "is_kept"),
    [
        ("K/(1 + A e^(-r t))", "hline", "K/2", "Maximum possible population", False),
        ("K/(1 + A e^(-r t))", "hline", "K", "Maximum possible population", True),
        ("K/(1 + A e^(-r t))", "hline", "K/2", "Half maximum", True),
        ("K/(1 + A e^(-r t))", "vline", "ln(A)/r", "Inflection point", True),
        ("K/(1 + A e^(-r t))", "vline", "ln(A)/r", "Maximum growth", True),
        ("x^3 - 3x", "vline", "1", "Peak", False),
        ("x^3 - 3x", "vline", "-1", "Peak", True),
        ("x^3 - 3x", "vline", "0", "Peak", False),
        ("x^3 - 3x", "hline", "0", "Local minimum", False),
        ("x^3/(e^x - 1)", "vline", "2.8", "Peak", True),
        ("(x^2 - 1)/(x - 1)", "vline", "1", "Asymptote", False),
        ("(x + 1)/(x - 1)", "vline", "1", "Asymptote", True),
        ("(x + 1)/(x - 1)", "hline", "1", "Asymptote", True),
        ("sin(x)", "vline", "41 pi/2", "Peak", True),
        ("A e^(-t)", "hline", "A", "Maximum charge", True),
        ("A e^(-t)", "vline", "5", "After 5 min", True),
    ],
)
def test_a_models_line_must_be_at_the_feature_it_names(expression, kind, at, label, is_kept):
    assert bool(with_line(expression, kind, at, label).views[0].annotations) == is_kept


def test_a_teachers_misnamed_line_stays_with_a_warning():
    made = with_line("x^3 - 3x", "vline", "1", "Peak", source="teacher")
    assert [line.label for line in made.views[0].annotations] == ["Peak"]
    assert "has no maximum" in notes(made, "annotations", "warning")[0].message


def test_a_label_may_quote_its_own_formula_or_place():
    def flagged(**view):
        proposal = {"views": [view]}
        return lesson(
            "x^3/(e^(x/T) - 1)", values={"T": 5800}, proposal=proposal
        ).unsupported_numbers

    cooler = "x^3/(e^(x/3000) - 1)"
    assert flagged(companions=[{"expression": cooler, "label": "3000 K"}]) == ()
    assert flagged(companions=[{"expression": cooler, "label": "4000 K"}]) == ("4000",)
    assert flagged(annotations=[{"kind": "vline", "at": 700, "label": "700 nm"}]) == ()
    assert flagged(annotations=[{"kind": "vline", "at": 700, "label": "7000 nm"}]) == ("7000",)
