"""The proposer, More… and the tutor against a real model. Use `pytest -s` to read its replies."""

import time

import pytest

from algebench_widgets import FunctionAnalysis
from algebench_widgets.llm.model import LanguageModel


@pytest.fixture
def replies(text_model, monkeypatch):
    """Every reply that reaches us. A failure in transport adds none."""
    text_model.configure(monkeypatch)
    heard, complete = [], LanguageModel.complete

    def overhear(*arguments, **keywords):
        started = time.monotonic()
        heard.append(reply := complete(*arguments, **keywords))
        print(f"\n--- {reply.input_tokens} tokens in, {reply.output_tokens} out,", end=" ")
        print(f"{time.monotonic() - started:.0f} s, cut short: {reply.cut_short}\n{reply.text}")
        return reply

    monkeypatch.setattr(LanguageModel, "complete", overhear)
    return heard


@pytest.fixture
def lm(text_model):
    """A small model rambles until it is stopped, so the user's own LM sets a low limit."""
    import dspy

    options = {"api_base": text_model.url, "api_key": "dummy", "max_tokens": 150}
    return dspy.LM(f"openai/{text_model.name}", model_type="chat", **options)


def test_whatever_the_model_proposes_the_page_works(replies, lm):
    fa = FunctionAnalysis("h(t) = v_0 t - g t^2/2", context="Physics: a thrown ball", model=lm)
    assert fa.wait()
    lesson = fa.lesson
    print(fa._owner.author.status, lesson.title, lesson.story, lesson.construction, sep="\n")
    assert len(replies) == 1
    assert fa._owner.author.status.outcome in ("adopted", "abstained", "failed")
    assert lesson.outcome == "plotted"
    assert lesson.questions
    fa.close()


def test_more_always_brings_a_round(replies, lm):
    fa = FunctionAnalysis("x^3 - 3x", proposal={"title": "A cubic"}, model=lm)
    new = fa.more_questions(2)
    print(
        fa._owner.author.status, *[(question.source, question.prompt) for question in new], sep="\n"
    )
    assert len(replies) == 1
    assert new
    fa.close()


def test_the_tutor_streams_from_a_model_given_by_name(replies, text_model, monkeypatch):
    monkeypatch.setattr("algebench_widgets.llm.client.MAX_TOKENS", 2000)
    fa = FunctionAnalysis("x^3 - 3x", proposal={"title": "A cubic"}, model=text_model.name)
    drafts = []
    fa.observe(lambda change: drafts.append(change["new"]), "_draft")
    turn = fa.ask("In one sentence, where is the maximum?")
    print(f"{len(drafts)} drafts; problem: {turn.problem!r}; unchecked: {turn.unchecked}")
    assert turn.source == "model"
    assert any(drafts)
    assert all(turn.text.startswith(draft.partition("*")[0]) for draft in drafts)
    fa.close()
