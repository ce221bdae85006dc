"""A language model that the user named. DSPy is imported only when it is first called."""

import hashlib
import sys
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from threading import Event

from algebench_widgets.errors import InputError, MissingExtraError
from algebench_widgets.llm.deadline import supervise
from algebench_widgets.llm.prompt import UNPRINTABLE, Completion, ModelError, Prompt
from algebench_widgets.llm.settings import ModelSettings, find_settings, redact, without_secrets

__all__ = ["LanguageModel", "ModelError", "find_model"]

DEADLINE_SECONDS = 180.0
MAX_REPLY_LENGTH = 20_000


@dataclass(frozen=True)
class LanguageModel:
    """A model for text or pictures, which remembers the settings that its server refuses."""

    settings: ModelSettings
    _refused: set[str] = field(default_factory=set, compare=False, repr=False)

    @property
    def name(self) -> str:
        return redact(self.settings.name, self.settings.real_key)

    @property
    def identity(self) -> Hashable:
        """Equal for two models that would be sent the same request."""
        lm = self.settings.lm
        if lm is not None and not isinstance(lm.engine, str):
            return lm  # type: ignore[no-any-return]
        setup = (self.settings.name, self.settings.api_base, lm and lm.kwargs)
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
        from algebench_widgets.llm import client, failures

        def show(text: str) -> None:
            # The last word may be the first half of a key.
            if on_text and (whole_words := self._fit_to_show(text).rpartition(" ")[0]):
                on_text(whole_words)

        limit = min(seconds or DEADLINE_SECONDS, DEADLINE_SECONDS)
        arguments = (self.settings, self._refused, prompt, show if on_text else None, limit)
        try:
            reply = supervise(lambda: client.call(*arguments), cancelled, limit)
        except CancelledError:
            raise
        except TimeoutError:
            problem = f"No reply came within {limit:g} s."
        except Exception as error:
            problem = failures.explain(error, self.settings)
        else:
            cut_short = reply.cut_short or len(reply.text) > MAX_REPLY_LENGTH
            return replace(reply, text=self._fit_to_show(reply.text), cut_short=cut_short)
        # Raised out here, so that it does not hold the client's error, and so the key.
        raise ModelError(redact(UNPRINTABLE.sub("", problem), self.settings.api_key))

    def whole_reply(self, prompt: Prompt, cancelled: Event) -> str:
        """As `complete`, where a part of a reply is of no use."""
        reply = self.complete(prompt, cancelled)
        if reply.cut_short:
            raise ModelError("The reply was cut short.")
        return reply.text

    def _fit_to_show(self, text: str) -> str:
        return without_secrets(UNPRINTABLE.sub("", text), self.settings.real_key)[:MAX_REPLY_LENGTH]


def find_model(model: object) -> LanguageModel | None:
    """Read `model=`. None means that nothing may be sent."""
    if model is None or isinstance(model, str):
        settings = find_settings(model)
        return LanguageModel(settings) if settings else None
    # Whoever holds a dspy.LM has imported DSPy already.
    if "dspy" in sys.modules and isinstance(model, sys.modules["dspy"].BaseLM):
        key = model.kwargs.get("api_key")
        key = key if isinstance(key, str) else None
        return LanguageModel(ModelSettings(model.model, api_key=key, lm=model))
    raise InputError(
        f'model must be a name such as "openai/gpt-5.2", or a dspy.LM, not {type(model).__name__}.'
    )
