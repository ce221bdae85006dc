"""Falls in the total context, and what only looks like one."""

import pytest

from tests.sessions.samples import chain, prompt, read, record, response


def falls(session):
    return [(fall.line, fall.context_change) for fall in session.real_falls]


def marks(session):
    return [(mark.line, mark.kind) for mark in session.marks]


def with_usage(**usage):
    return record("assistant", message={"usage": usage})


@pytest.mark.parametrize(
    "levels",
    [
        [(140_000, 150_000), (0, 90_000), (90_000, 91_000)],
        [(0, 150_000), (20_000, 90_000)],
        [(20_000, 150_000), (20_000, 90_000)],
    ],
)
def test_a_fall_is_found_once_where_the_cache_does_not_show_it(load, levels):
    session = load(*(response(*pair) for pair in levels))
    assert (falls(session), session.finding.verdict) == ([(2, -60_000)], "real_falls")
    assert "line 2: total 150K → 90K, real fall of 60K" in str(session)


@pytest.mark.parametrize("cache", [{}, {"cache_read_input_tokens": 0}])
def test_a_provider_with_no_cache_counts_still_has_a_total(load, cache):
    session = load(*(with_usage(input_tokens=n, **cache) for n in (50_000, 80_000, 30_000)))
    assert (falls(session), session.resets) == ([(3, -50_000)], ())
    assert load(*(with_usage(input_tokens=n) for n in (5000, 6000))).finding.verdict == "no_sign"


def test_cache_counts_that_go_missing_are_no_fall(load):
    assert not load(response(80_000), with_usage(input_tokens=5000), response(81_000)).real_falls


@pytest.mark.parametrize(("fall", "kind"), [(2000, "cache_miss"), (2001, "real_fall")])
def test_a_tiny_fall_is_a_cache_miss(load, fall, kind):
    session = load(response(60_000, 61_000), response(20_000, 61_000 - fall))
    assert [reset.kind for reset in session.resets] == [kind]


def test_the_last_pass_of_a_response_gives_its_counts(load):
    def counts(kind, cached):
        rest = {"input_tokens": 0, "cache_creation_input_tokens": 500}
        return {"type": kind, "cache_read_input_tokens": cached, **rest}

    passes = [counts("message", 70_000), counts("message", 71_000), counts("advisor_message", 9)]
    summed = with_usage(**counts(None, 141_000), iterations=passes)
    session = load(response(69_000), summed, response(72_000))
    assert [each.total for each in session.responses] == [70_000, 71_500, 73_000]


@pytest.mark.parametrize(
    ("total", "verdict"), [(101_000, "no_sign"), (80_000, "unknown"), (40_000, "real_falls")]
)
def test_another_model_may_count_the_same_text_lower(load, total, verdict):
    session = load(response(99_000, model="a"), response(5_000, total, model="b"))
    assert (marks(session), session.finding.verdict) == ([(2, "model_change")], verdict)


def test_a_rewind_is_marked_and_is_no_loss(load):
    start = chain(None, prompt(), response(20_000), record("system"))
    tried = chain(start[-1], prompt(), *read("a", "/a"), response(90_000))
    session = load(*start, *tried, *chain(start[-1], prompt(), response(21_000)), saved=["a"])
    assert (marks(session), session.finding.verdict) == ([(9, "rewind")], "no_sign")
    assert [(reset.line, reset.kind) for reset in session.resets] == [(9, "rewind")]
    assert [(each.rewound, each.lost) for each in session.reads] == [(True, False)]


def test_a_rewind_takes_back_a_re_read_and_does_not_hide_a_fall(load):
    start = chain(None, prompt(), *read("a", "/a"), response(80_000))
    tried = chain(start[-1], *read("b", "/a", cached=81_000), response(120_000))
    session = load(*start, *tried, *chain(start[-1], prompt(), response(30_000)), saved=["a"])
    assert (session.finding.lost_files, [fall.line for fall in session.real_falls]) == (
        ("/a",),
        [9],
    )


@pytest.mark.parametrize(("summary", "verdict"), [(False, "no_sign"), (True, "real_falls")])
def test_a_new_first_prompt_is_a_rewind_and_a_summary_is_not(load, summary, verdict):
    first = chain(None, prompt(), response(80_000))
    again = chain(None, prompt(isCompactSummary=summary), response(20_000))
    assert load(*first, *again).finding.verdict == verdict


def test_a_fork_that_keeps_the_whole_context_is_no_rewind(load):
    lines = chain(None, prompt(), response(20_000), prompt(), response(21_000))
    late = chain(lines[1], record("progress"), prompt(), response(22_000))
    assert marks(load(*lines, *late)) == []
