"""Why a call failed: which setting to drop before another try, and what to tell the user."""

import re
from collections.abc import Collection

import dspy

from algebench_widgets.llm.prompt import ModelError
from algebench_widgets.llm.settings import (
    API_BASE_VARIABLE,
    API_KEY_VARIABLE,
    NO_KEY,
    ModelSettings,
)

# Dropped like a setting: the model's name without its prefix, which some servers need whole.
SHORT_NAME = "short name"

_BAD_REQUEST = (400, 413, 422)
# OpenAI names the field in `param`, which DSPy does not pass on, and quotes only the value.
_WORDS_FOR = {
    "reasoning_effort": "reasoning|thinking|effort|'none'",
    "temperature": "temperature",
    "max_tokens": r"max_\w*tokens|context length",
    "response_format": r"schema|response_format|text\.format",
}
_UNKNOWN_MODEL = re.compile(r"(valid|unknown) model|model\b.* not (found|exist)", re.IGNORECASE)


def blame(error: dspy.LMError, sent: Collection[str], settings: ModelSettings) -> set[str]:
    """The settings that the server's words name. If a bad request names none, all of them."""
    said = _server_words(error)
    if error.status == 404 or _UNKNOWN_MODEL.search(said):
        is_shortened = settings.api_base and settings.served_name != settings.name
        return {SHORT_NAME} if is_shortened else set()
    named = {name for name in sent if re.search(_WORDS_FOR[name], said, re.IGNORECASE)}
    return named or set(sent if error.status in _BAD_REQUEST else ())


def explain(error: Exception, settings: ModelSettings) -> str:
    """A failure in plain words. It may still quote a key."""
    if isinstance(error, ModelError):
        return str(error)
    if not isinstance(error, dspy.LMError):
        return f"The call failed ({type(error).__name__}). {error}"
    said = _server_words(error)
    if isinstance(error, dspy.LMAuthError):
        if settings.api_key == NO_KEY:
            return f"The server wants a key ({error.status}). Set {API_KEY_VARIABLE}."
        return f"The server refused the key ({error.status}): {said}"
    if error.retry_after and dspy.is_retryable_lm_error(error):
        return f"The server asks for a wait of {error.retry_after:.0f} s ({error.status}): {said}"
    if isinstance(error, dspy.LMRateLimitError):
        return f"The server is busy or the quota is spent ({error.status}): {said}"
    if certificate := re.search(r"certificate verify failed: (.*?) \(_ssl", said):
        return (
            f"The server's certificate is not trusted ({certificate[1].rstrip('.')}). If your "
            "network has its own certificate authority, set SSL_CERT_FILE to that file."
        )
    if isinstance(error, dspy.LMTransportError):
        return "The server could not be reached, or broke off."
    if isinstance(error, dspy.LMConfigurationError):
        if variables := getattr(error, "env_keys", ()):
            return f"No key was found. Set {' or '.join(variables)}."
        return f"The model is not set up. For your own server, set {API_BASE_VARIABLE}. {said}"
    if error.status and error.status >= 300:
        return f"The server answered {error.status}: {said}"
    return f"The reply broke off, or could not be read. {said}"


def _server_words(error: dspy.LMError) -> str:
    """DSPy follows them with paragraphs of advice for its own users."""
    return " ".join(error.message.strip().partition("\n\n")[0].split())
