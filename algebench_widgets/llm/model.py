"""A language model that the user named. DSPy is imported only when it is first called."""

import hashlib
import re
import sys
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field
from importlib.util import find_spec
from threading import Event
from typing import Any

from algebench_widgets.errors import InputError, MissingExtraError
from algebench_widgets.llm.settings import ModelSettings, find_settings, redact, without_secrets
from algebench_widgets.llm.supervision import supervise

DEADLINE_SECONDS = 180.0
MAX_REPLY_LENGTH = 20_000

_THINKING = re.compile(r"\A\s*<(think|thinking)>.*?(?:</\1>|\Z)", re.DOTALL)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")


class ModelError(Exception):
    """The model gave nothing usable. The message is plain, and holds no key."""


@dataclass(frozen=True)
class Prompt:
    """One call. The keys of `inputs`, and `output`, are the fields of its DSPy signature."""

    instructions: str
    inputs: dict[str, str]
    output: str
    # Earlier messages, each with its reply.
    history: tuple[tuple[str, str], ...] = ()
    max_tokens: int = 3000
    reasoning: bool = False

    @property
    def message(self) -> str:
        parts = (f"## {name}\n{text}" for name, text in self.inputs.items() if text)
        return _UNPRINTABLE.sub("", "\n\n".join(parts))

    def __str__(self) -> str:
        return f"{self.instructions}\n\n{self.message}"


@dataclass(frozen=True)
class Completion:
    """A reply. The token counts are None where the server does not give them."""

    text: str
    cut_short: bool = False
    input_tokens: int | None = None
    output_tokens: int | None = None


@dataclass(frozen=True)
class LanguageModel:
    """A model by name, or the user's own `dspy.LM`, which is then used as they set it up."""

    settings: ModelSettings
    lm: Any = field(default=None, repr=False)

    @property
    def name(self) -> str:
        return redact(self.settings.name, self.settings.real_key)

    @property
    def identity(self) -> Hashable:
        """Equal for two models that would be sent the same request."""
        if self.lm is not None and not isinstance(self.lm.engine, str):
            return self.lm  # type: ignore[no-any-return]
        setup = (self.settings.name, self.settings.api_base, self.lm and self.lm.kwargs)
        return hashlib.sha256(repr(setup).encode()).digest()

    def complete(
        self,
        prompt: Prompt,
        cancelled: Event,
        on_text: Callable[[str], None] | None = None,
        seconds: float | None = None,
    ) -> Completion:
        """Make the call. `on_text` gets the reply so far, again and again as it grows.

        Raises ModelError, or CancelledError once `cancelled` is set.
        """
        if find_spec("dspy") is None:
            raise ModelError(str(MissingExtraError.needed_for("A language model", "llm")))
        from algebench_widgets.llm import client

        def show(text: str) -> None:
            # The last word may be the first half of a key.
            if on_text and (whole_words := self._fit_to_show(text).rpartition(" ")[0]):
                on_text(whole_words)

        seconds = min(seconds or DEADLINE_SECONDS, DEADLINE_SECONDS)
        try:
            reply = supervise(
                lambda: client.predict(self, prompt, show if on_text else None), cancelled, seconds
            )
        except CancelledError:
            raise
        except TimeoutError:
            problem = f"No reply came within {seconds:g} s."
        except Exception as error:
            problem = client.explain(error)
        else:
            text = self._fit_to_show(reply.text).strip()
            if text:
                cut_short = reply.cut_short or len(reply.text) > MAX_REPLY_LENGTH
                return Completion(text, cut_short, reply.input_tokens, reply.output_tokens)
            problem = "The reply was empty."
        # Raised out here, so that it does not hold the client's error, and so the key.
        raise ModelError(self.settings.redact(_UNPRINTABLE.sub("", problem)))

    def _fit_to_show(self, text: str) -> str:
        text = _UNPRINTABLE.sub("", _THINKING.sub("", text))
        return without_secrets(text, self.settings.real_key)[:MAX_REPLY_LENGTH]


def find_model(model: object) -> LanguageModel | None:
    """Read `model=`. None means that nothing may be sent."""
    if model is None or isinstance(model, str):
        settings = find_settings(model)
        return LanguageModel(settings) if settings else None
    # Whoever holds a dspy.LM has imported DSPy already.
    if "dspy" in sys.modules and isinstance(model, sys.modules["dspy"].BaseLM):
        key = model.kwargs.get("api_key")
        settings = ModelSettings(model.model, api_key=key if isinstance(key, str) else None)
        return LanguageModel(settings, model)
    raise InputError(
        f'model must be a name such as "openai/gpt-5.2", or a dspy.LM, not {type(model).__name__}.'
    )
