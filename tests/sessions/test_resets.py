import pytest
from hypothesis import given
from hypothesis import strategies as st

from algebench_widgets import InputError
from algebench_widgets.sessions import find_drops, thin, tokens
from algebench_widgets.sessions.model import Response
from tests.sessions.samples import levels, prompt, record, response


def test_a_reset_is_a_fall_of_more_than_the_threshold(load):
    counts = [90_000, 80_000, 69_999, 63_000, 56_000, 20_000]
    lines = [response(cached) for cached in counts]
    assert levels(load(*lines).resets) == [(3, 80_000, 69_999), (6, 56_000, 20_000)]
    assert levels(load(*lines, threshold=3e4).resets) == [(6, 56_000, 20_000)]


@pytest.mark.parametrize(("resets", "risk"), [(0, "low"), (1, "low"), (2, "medium"), (3, "high")])
def test_risk_follows_the_count(load, resets, risk):
    lines = [response(cached) for cached in [80_000, 20_000] * resets]
    assert load(prompt(), *lines).risk == risk


def test_a_real_fall_is_told_from_a_cache_miss(load):
    pairs = [(80_000, 85_000), (20_000, 85_000), (85_000, 150_000), (20_000, 120_000)]
    session = load(*(response(*pair) for pair in pairs))
    found = [(reset.kind, reset.context_change) for reset in session.resets]
    assert found == [("cache_miss", 0), ("real_fall", -30_000)]


@pytest.mark.parametrize("count", ["input_tokens", "cache_creation_input_tokens"])
def test_a_missing_count_is_not_taken_for_a_fall(load, count):
    partial = response(20_000, 83_000)
    partial["message"]["usage"][count] = None
    session = load(response(80_000), partial)
    assert [(reset.kind, reset.context_change) for reset in session.resets] == [("unclear", None)]
    assert session.finding.verdict == "unknown"
    assert "total context not recorded" in str(session)


def test_a_cache_read_of_zero_is_marked_and_passed_over(load):
    counts = [(0, 30_000), (80_000, 81_000), (0, 82_000), (0, 0), (20_000, 83_000)]
    session = load(*(response(*pair) for pair in counts))
    assert levels(session.resets) == [(5, 80_000, 20_000)]
    assert [(mark.line, mark.kind) for mark in session.marks] == [(3, "full_cache_miss")]


def test_a_compaction_is_marked_once_and_is_no_reset_itself(load):
    boundary = record("system", subtype="compact_boundary")
    session = load(response(160_000), boundary, boundary, response(18_000))
    assert [(mark.line, mark.kind) for mark in session.marks] == [(2, "compaction")]
    assert levels(session.resets) == [(4, 160_000, 18_000)]


def test_history_written_again_counts_once(load):
    early = response(20_000, message_id="first")
    renamed = response(20_000, message_id="first")
    assert load(early, response(80_000), early, renamed, response(85_000)).resets == ()


def test_a_reset_stands_at_the_first_line_of_its_response(load):
    without_usage = record("assistant", message={"id": "m"})
    parts = [without_usage, response(20_000, message_id="m"), response(20_000, message_id="m")]
    assert levels(load(response(80_000), *parts).resets) == [(2, 80_000, 20_000)]


def test_base_level_and_clusters(load):
    counts = [80_000, 19_000, 90_000, 21_000, *[95_000] * 5, 20_000]
    session = load(*map(response, counts))
    assert (session.base_level, session.clusters) == (20_000, ((2, 4),))


@pytest.mark.parametrize("threshold", [-1, "10000", None, True, float("nan"), 10**400])
def test_a_senseless_threshold_is_refused(load, threshold):
    with pytest.raises(InputError, match="threshold must be a number"):
        load(prompt(), threshold=threshold)


def _falls(series):
    return set(find_drops(series))


@given(st.lists(st.sampled_from([0, 0, 5, 5, 5, 5, 9, 30]), max_size=300), st.integers(2, 40))
def test_thinning_keeps_both_ends_of_every_fall(counts, budget):
    series = [
        Response(n, n, None, cached, 3000 * (n % 7) + 1) for n, cached in enumerate(counts, 1)
    ]
    assert _falls(thin(series, budget)) >= _falls(series)


def test_thinning_thins_and_keeps_the_peak():
    series = [Response(n, n, None, 1 + n, 10**6 if n == 777 else n) for n in range(1, 50_000)]
    kept = thin(series, 1000)
    assert len(kept) <= 1005
    assert series[776] in kept


def test_token_counts_are_written_short():
    counts = [950, 82_270, 20_500, 999_499, 1_250_000]
    assert [tokens(count) for count in counts] == ["950", "82K", "21K", "999K", "1.3M"]
