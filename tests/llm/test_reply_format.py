import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebench_widgets.llm.reply_format import read_proposal
from tests.llm.replies import CONCEPTUAL, GOOD, HEADING, QUESTION, VIEW


def test_a_good_reply_is_read_whole():
    proposal, notes = read_proposal(GOOD)
    assert notes == []
    [view] = proposal.views
    assert (view.x_var, view.x_range, view.values) == ("t", (0, 4.5), {"v_0": 20, "g": 9.8})
    assert [(a.kind, a.at, a.to, a.label) for a in view.annotations] == [
        ("vline", r"\frac{v_0}{g}", None, "Apex"),
        ("band", "0", "v_0/g", "Rising"),
    ]
    assert [(f.feature, f.usefulness) for f in proposal.features] == [("extrema", 5), ("zeros", 4)]
    assert [question.answer for question in proposal.questions] == [1, 0]
    assert proposal.questions[0].feedback[1:] == ("", "That is how high it gets.")


def test_latex_and_markup_arrive_verbatim():
    story = r'$\frac{\beta}{\nu}\left(\theta\right)$ for x < 1 & |y| > 2: "a" \n &lt;'
    assert read_proposal(f"story: {story}")[0].story == story


def test_markdown_fences_and_chatter_are_seen_through():
    dressed = "\r\n".join(
        [
            "Sure!",
            "```",
            "**Title:** Flight",
            "- **story**: It rises.",
            "Why it falls: gravity.",
            "```",
        ]
    )
    proposal, notes = read_proposal(dressed)
    assert (proposal.title, proposal.story) == ("Flight", "It rises. Why it falls: gravity.")
    assert notes == []


def test_numbers_may_be_written_as_formulas():
    [view] = read_proposal(
        "view 1: A\nsweep: $\\theta$ from $-2\\pi$ to 2 a\nvalues: a = 6.6e-34, \\beta = 1/4"
    )[0].views
    assert view.x_range == pytest.approx((-6.283185, 1.32e-33), abs=0, rel=1e-6)
    assert view.values == {"a": 6.6e-34, r"\beta": 0.25}


@pytest.mark.parametrize(
    ("item", "reason"),
    [
        ("rank parity high: no", "whole number"),
        ("gloss: no symbol", "names no symbol"),
        ("view 2: No sweep", "x from A to B"),
        ("view 2: B\nsweep: t from 0 to T", "'T' is not a number"),
        ("view 2: B\nsweep: t from 0 to 1/0", "is not a number"),
        ("view 2: B\nsweep: t from 0 to __import__('os')", "view 2"),
        ("question 3: Q\noption 0: a\noption 1: b\nanswer: 0", "numbered from 1"),
        ("question 3: Q\noption 1: a\noption 2: b\nanswer: 0", "from 1 to 2"),
        ("question 3: Q\noption 1: a\noption 2: b\nanswer: 3", "from 1 to 2"),
        ("question 3: Q\nanswer: 1", "numbered from 1"),
        ("sweep: t from 0 to 1", "belongs to no view"),
    ],
)
def test_one_malformed_item_is_dropped_and_the_rest_stand(item, reason):
    proposal, [note] = read_proposal(f"{GOOD}\n{item}")
    assert proposal == read_proposal(GOOD)[0]
    assert note.level == "dropped"
    assert reason in note.message


def test_a_reply_that_was_cut_short_loses_only_its_last_item():
    proposal, [note] = read_proposal(GOOD, cut_short=True)
    assert proposal == read_proposal(GOOD.removesuffix(CONCEPTUAL))[0]
    assert "cut short" in note.message


def test_an_abstention_stands_only_in_place_of_a_lesson():
    assert read_proposal("abstain: Just a unit conversion.")[0].abstention.startswith("Just")
    assert read_proposal(f"abstain: no\n{HEADING}")[0].abstention == ""


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from((HEADING + VIEW + QUESTION).splitlines()) | st.text(max_size=8)),
    st.text("0123456789-.:;=$ tovfrm²", max_size=12),
    st.booleans(),
)
def test_any_jumble_is_read_and_every_key_is_an_option(lines, tail, cut_short):
    proposal, _ = read_proposal("\n".join(lines) + tail, cut_short)
    assert all(0 <= question.answer < len(question.options) for question in proposal.questions)


def test_units_after_values_and_overlays_called_none_are_passed_over():
    proposal, notes = read_proposal(
        "view 1: A\nsweep: t from 0 to 2 A\nvalues: A = 2 m, g = 9.8 m/s^2, w = 2 pi\n"
        "companion: None\nhline: none."
    )
    [view] = proposal.views
    assert view.values == pytest.approx({"A": 2, "g": 9.8, "w": 6.283185})
    assert (view.companions, view.annotations, notes) == ((), (), [])
