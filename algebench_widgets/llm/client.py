"""The one call to DSPy behind every prompt. It leaves DSPy's global settings alone.

Text goes out and comes back as it is, because DSPy's adapters turn `\\frac` into a form feed.
"""

import asyncio
import logging
import os
import re
import time
from collections.abc import Callable
from functools import cache
from threading import Lock
from typing import Any
from urllib.parse import urlsplit

import dspy
from dspy import lm15
from dspy.clients import model_metadata
from dspy.clients.requests import build_request

from algebench_widgets.llm import failures
from algebench_widgets.llm.prompt import Completion, ModelError, Prompt
from algebench_widgets.llm.settings import ModelSettings

RETRIES = 2
# A model's thinking counts against this too. The longest reply needs about 3,000.
MAX_TOKENS = 16_000

# Ollama's default is 1, at which a small model drifts out of any format.
_STRICT_TEMPERATURE = 0.2
_THINKING = re.compile(r"\A\s*<(think|thinking)>.*?(?:</\1>|\Z)", re.DOTALL)
_OFFLINE_METADATA = "LITELLM_LOCAL_MODEL_COST_MAP"
_environment_lock = Lock()

# During our calls DSPy's warnings would land in whichever cell ran last. The page reports them.
logging.getLogger("dspy.clients.lm").addFilter(lambda _: not dspy.settings.get("algebench"))


async def call(
    settings: ModelSettings,
    refused: set[str],
    prompt: Prompt,
    on_text: Callable[[str], None] | None,
    seconds: float,
) -> Completion:
    """Send the prompt, and again after a passing fault, or without a setting that is refused.

    `refused` gains what had to be dropped, so that the next call gets it right at once.
    """
    with _environment_lock:
        _load_metadata_offline()
    deadline, dropped = time.monotonic() + seconds, set(refused)
    retries, attempt = settings.lm.num_retries if settings.lm else RETRIES, 0
    while True:
        options = {k: v for k, v in _options(settings, prompt).items() if k not in dropped}
        lm = _connect(settings, prompt, failures.SHORT_NAME not in dropped, seconds)
        stream = _Stream(on_text)
        try:
            response = await _send(lm, _request(lm, prompt, options), stream)
        except dspy.LMError as error:
            if stream.text:
                raise
            if dspy.is_retryable_lm_error(error):
                pause = 2**attempt / 2 if error.retry_after is None else error.retry_after
                if attempt == retries or time.monotonic() + pause > deadline:
                    raise
                attempt += 1
                await asyncio.sleep(pause)
            elif blamed := failures.blame(error, options, settings) - dropped:
                dropped |= blamed
            else:
                raise
        else:
            refused |= dropped
            return _completion(response, stream)
        finally:
            # This closes only the connections of our own event loop.
            if isinstance(lm, dspy.LM):
                await lm.aclose()


def _options(settings: ModelSettings, prompt: Prompt) -> dict[str, Any]:
    """The settings that we would like, and can do without."""
    options: dict[str, Any] = {} if prompt.reasoning else {"reasoning_effort": "none"}
    if prompt.schema:
        schema = {"name": "reply", "strict": True, "schema": prompt.schema}
        options["response_format"] = {"type": "json_schema", "json_schema": schema}
    if settings.lm is None:
        options["max_tokens"] = MAX_TOKENS
        if prompt.pictures:
            options["temperature"] = 0
        elif settings.is_own_server and not prompt.reasoning:
            options["temperature"] = _STRICT_TEMPERATURE
    return options


def _connect(settings: ModelSettings, prompt: Prompt, short_name: bool, seconds: float) -> Any:
    """DSPy does no retries, as it would sleep through a Retry-After of any length."""
    if settings.lm:
        return settings.lm.copy(num_retries=0)
    common = {"engine": "lm15", "num_retries": 0, "timeout": seconds}
    if settings.api_base is None:
        is_bare = prompt.pictures and "/" not in settings.name
        return dspy.LM(f"openai/{settings.name}" if is_bare else settings.name, **common)
    # This route says max_tokens. "openai/" says max_completion_tokens, which Ollama ignores.
    name = f"hosted_vllm/{settings.served_name if short_name else settings.name}"
    return dspy.LM(name, "chat", api_base=settings.api_base, api_key=settings.api_key, **common)


def _request(lm: Any, prompt: Prompt, options: dict[str, Any]) -> Any:
    messages = []
    for message, reply in prompt.history:
        messages += [lm15.Message.user(message), lm15.Message.assistant(reply)]
    parts = [prompt.message] if prompt.message else []
    for name, url in prompt.pictures.items():
        media_type, _, data = url.removeprefix("data:").partition(";base64,")
        parts += [f"## {name}", lm15.ImagePart(media_type=media_type, data=data, detail="high")]
    messages.append(lm15.Message.user(parts))
    if _stores_messages(lm) and "store" not in lm.kwargs:
        options = options | {"store": False}
    rendered = dspy.adapters.Prompt(system=prompt.instructions, messages=messages)
    return build_request(lm, rendered, options)


def _stores_messages(lm: Any) -> bool:
    """OpenAI does unless told not to. Other servers refuse a request that mentions `store`."""
    address = lm.kwargs.get("api_base") or lm.kwargs.get("base_url")
    if address and lm.model_type == "chat":
        return (urlsplit(address).hostname or "").endswith((".openai.com", ".azure.com"))
    return lm.model.startswith(("openai/", "openai:", "azure/")) or "/" not in lm.model


class _Stream:
    """Receives the chunks of a reply from DSPy."""

    def __init__(self, on_text: Callable[[str], None] | None) -> None:
        self.on_text = on_text
        self.text = ""
        self.finished = False

    async def send(self, chunk: Any) -> None:
        [choice] = chunk.choices
        self.finished |= bool(choice.finish_reason)
        if self.on_text and choice.delta.content:
            self.text += choice.delta.content
            self.on_text(_THINKING.sub("", self.text))


async def _send(lm: Any, request: Any, stream: _Stream) -> Any:
    built_in = isinstance(lm.engine, str)
    streams = stream.on_text and (built_in or hasattr(lm.async_engine, "stream"))
    with dspy.context(
        algebench=True, callbacks=[], disable_history=True, send_stream=stream if streams else None
    ):
        if built_in or lm.async_engine:
            return await lm.acall(request, cache=False)
        return await asyncio.to_thread(lm, request, cache=False)


def _completion(response: Any, stream: _Stream) -> Completion:
    text, ending = _THINKING.sub("", response.text or "").strip(), response.finish_reason
    refusals = [part.text for part in response.message.parts if part.type == "refusal"]
    if refusals or (not text and ending == "content_filter"):
        raise ModelError(" ".join(["The model declined to answer.", *refusals]))
    if not text and ending == "length":
        raise ModelError("The model spent all its tokens on thinking, and wrote no reply.")
    if not text:
        raise ModelError("The reply was empty.")
    cut_short = ending != "stop" or (bool(stream.text) and not stream.finished)
    return Completion(text, cut_short, response.usage.input_tokens, response.usage.output_tokens)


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
