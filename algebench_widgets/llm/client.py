"""The one `dspy.Predict` call behind every prompt. It leaves DSPy's global settings alone."""

import asyncio
import logging
import os
import re
from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import Any

import dspy
from dspy.adapters import Prompt as RenderedPrompt
from dspy.clients import model_metadata
from dspy.lm15 import Message
from dspy.utils.callback import BaseCallback

from algebench_widgets.llm.model import DEADLINE_SECONDS, Completion, LanguageModel, Prompt
from algebench_widgets.llm.settings import API_BASE_VARIABLE, ModelSettings

RETRIES = 1

# Ollama's default is 1, at which a small model drifts out of any format.
_STRICT_TEMPERATURE = 0.2
_OFFLINE_METADATA = "LITELLM_LOCAL_MODEL_COST_MAP"
_ABOUT_REASONING = re.compile("reasoning|thinking|effort", re.IGNORECASE)
_environment_lock = Lock()


class _VerbatimAdapter(dspy.Adapter):  # type: ignore[misc]
    """Text out and text back. DSPy's JSON and chat adapters turn `\\frac` into a form feed, and
    its XML adapter loses a whole reply to one malformed item."""

    def __init__(self, prompt: Prompt) -> None:
        super().__init__()
        self.prompt = prompt

    def format(self, signature: Any, demos: object, inputs: object) -> Any:
        messages = []
        for message, reply in self.prompt.history:
            messages += [Message.user(message), Message.assistant(reply)]
        messages.append(Message.user(self.prompt.message))
        return RenderedPrompt(system=self.prompt.instructions, messages=messages)

    def parse(self, signature: Any, completion: str) -> dict[str, str]:
        return {self.prompt.output: completion}


# During our calls DSPy's warnings would land in whichever cell ran last. The page reports them.
logging.getLogger("dspy.clients.lm").addFilter(
    lambda _record: not isinstance(dspy.settings.adapter, _VerbatimAdapter)
)


class _Listener(BaseCallback):  # type: ignore[misc]
    """Hears the streamed chunks, and the response whose length and usage a Prediction omits."""

    def __init__(self, on_text: Callable[[str], None] | None) -> None:
        self.on_text = on_text
        self.text = ""
        self.response: Any = None

    async def send(self, chunk: Any) -> None:
        if self.on_text and (piece := chunk.choices[0].delta.content):
            self.text += piece
            self.on_text(self.text)

    def on_lm_end(self, call_id: str, outputs: Any, exception: object = None) -> None:
        self.response = outputs


async def predict(
    model: LanguageModel, prompt: Prompt, on_text: Callable[[str], None] | None
) -> Completion:
    """With reasoning off where the prompt says so, unless the model refuses that setting."""
    with _environment_lock:
        _load_metadata_offline()
    lm = model.lm or _connect(model.settings, prompt)
    try:
        if not prompt.reasoning:
            try:
                return await _call(lm, prompt, on_text, reasoning_effort="none")
            except dspy.LMError as error:
                if dspy.is_retryable_lm_error(error) or not _ABOUT_REASONING.search(error.message):
                    raise
        return await _call(lm, prompt, on_text)
    finally:
        if model.lm is None:
            await lm.aclose()


def explain(error: Exception) -> str:
    """A failure in plain words. It may still quote a key."""
    if isinstance(error, dspy.AdapterParseError):
        return "The reply was empty."
    if not isinstance(error, dspy.LMError):
        return f"The call failed ({type(error).__name__}). {error}"
    # DSPy follows the server's words with paragraphs of advice for its own users.
    said = error.message.strip().partition("\n")[0]
    if isinstance(error, dspy.LMAuthError):
        return f"The server refused the key ({error.status}): {said}"
    if isinstance(error, dspy.LMRateLimitError):
        return f"The server is busy or the quota is spent ({error.status}): {said}"
    if isinstance(error, dspy.LMTransportError):
        return "The server could not be reached, or broke off."
    if isinstance(error, dspy.LMConfigurationError):
        return f"The model is not set up. For your own server, set {API_BASE_VARIABLE}. {said}"
    if error.status and error.status >= 300:
        return f"The server answered {error.status}: {said}"
    return f"The reply broke off, or could not be read. {said}"


def _connect(settings: ModelSettings, prompt: Prompt) -> Any:
    options: dict[str, Any] = {"engine": "lm15", "num_retries": RETRIES, "cache": False}
    if settings.api_base is None:
        lm = dspy.LM(settings.name, timeout=DEADLINE_SECONDS, **options)
    else:
        lm = dspy.LM(
            f"openai/{settings.served_name}",
            model_type="chat",
            api_base=settings.api_base,
            api_key=settings.api_key,
            timeout=DEADLINE_SECONDS,
            **options,
        )
    # For OpenAI's reasoning models DSPy has put a limit of another name, which is best left open.
    if "max_tokens" in lm.kwargs:
        lm.kwargs["max_tokens"] = prompt.max_tokens
        if settings.api_base and not prompt.reasoning:
            lm.kwargs["temperature"] = _STRICT_TEMPERATURE
    return lm


async def _call(
    lm: Any, prompt: Prompt, on_text: Callable[[str], None] | None, **config: object
) -> Completion:
    signature = dspy.Signature(f"{', '.join(prompt.inputs)} -> {prompt.output}")
    program = dspy.Predict(signature, cache=False, **config)
    listener = _Listener(on_text)
    built_in = isinstance(lm.engine, str)
    streams = on_text and (built_in or hasattr(lm.async_engine, "stream"))
    with dspy.context(
        lm=lm,
        adapter=_VerbatimAdapter(prompt),
        callbacks=[listener],
        send_stream=listener if streams else None,
        disable_history=True,
        trace=None,
    ):
        if built_in or lm.async_engine:
            prediction = await program.acall(**prompt.inputs)
        else:
            prediction = await asyncio.to_thread(program, **prompt.inputs)
    response = listener.response
    return Completion(
        prediction[prompt.output],
        cut_short=response.finish_reason == "length",
        input_tokens=response.usage.input_tokens,
        output_tokens=response.usage.output_tokens,
    )


@cache
def _load_metadata_offline() -> None:
    """Left to itself, DSPy's first call fetches a table of models and prices from GitHub."""
    chosen_by_user = _OFFLINE_METADATA in os.environ
    os.environ.setdefault(_OFFLINE_METADATA, "true")
    try:
        model_metadata.source_info()
    finally:
        if not chosen_by_user:
            del os.environ[_OFFLINE_METADATA]
