"""Which model was named, where it is served, and the one key that may go there."""

import os
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit

from algebench_widgets.errors import InputError

MODEL_VARIABLE = "ALGEBENCH_MODEL"
VISION_MODEL_VARIABLE = "ALGEBENCH_VISION_MODEL"
API_BASE_VARIABLE = "ALGEBENCH_API_BASE"
API_KEY_VARIABLE = "ALGEBENCH_API_KEY"

# Given no key at all, a client would fall back to a provider's key from the environment.
NO_KEY = "no-key"
MAX_MESSAGE_LENGTH = 300

_OWN_SERVERS = ("ollama/", "ollama_chat/", "vllm/", "hosted_vllm/")
_SERVER_PREFIX = re.compile(f"^(?:openai/|{'|'.join(_OWN_SERVERS)})")
_SECRET_VARIABLE = re.compile(r"KEY|TOKEN|SECRET|PASSWORD", re.IGNORECASE)
_SHORTEST_SECRET = 8
# A local server takes any key, so a short one may well be the model's own name.
_SHORTEST_ISSUED_KEY = 30
_KEY_PREFIX = "(?:sk-|gsk_|AIza|hf_)"
_WHOLE_KEY = re.compile(rf"{_KEY_PREFIX}[\w-]{{{_SHORTEST_ISSUED_KEY},}}")
_SECRET_SHAPES = re.compile(
    rf"\b{_KEY_PREFIX}[\w*.-]{{6,}}"  # providers echo a refused key, partly starred
    r"|(?<=Bearer )\S+"
    r"|(?<=://)[^/\s@]+(?=@)"
    r"|(?<=key=)[^&\s]+|(?<=token=)[^&\s]+"
)


@dataclass(frozen=True)
class ModelSettings:
    """A model that the user opted in to.

    With an `api_base` there is always an `api_key`. Without one the client talks to the named
    provider, with that provider's usual key variable. `lm` is the user's own `dspy.LM`.
    """

    name: str
    api_base: str | None = field(default=None, repr=False)
    api_key: str | None = field(default=None, repr=False)
    lm: Any = field(default=None, repr=False)

    @property
    def served_name(self) -> str:
        """The name as most OpenAI-compatible servers know it: "openai/llava" is "llava"."""
        return _SERVER_PREFIX.sub("", self.name)

    @property
    def is_own_server(self) -> bool:
        return self.api_base is not None or self.name.startswith(_OWN_SERVERS)

    @property
    def real_key(self) -> str | None:
        """The key, unless it is a placeholder such as "x" or "none", which a reply needs too."""
        return self.api_key if len(self.api_key or "") >= _SHORTEST_SECRET else None


def find_settings(model: str | None, variable: str = MODEL_VARIABLE) -> ModelSettings | None:
    """The settings for `model`, or else for the one that `variable` names.

    None means that nothing may be sent. An empty name turns off a model named in the environment.
    """
    if model is not None and not isinstance(model, str):
        raise InputError(
            f'model must be a name such as "openai/gpt-5.2", not {type(model).__name__}.'
        )
    name = (os.environ.get(variable, "") if model is None else model).strip()
    if not name:
        return None
    if _is_key(name):
        raise InputError(
            'That is an API key, not the name of a model such as "openai/gpt-5.2". '
            "Keys are read from the environment."
        )
    api_base = os.environ.get(API_BASE_VARIABLE, "").strip()
    if not api_base:
        return ModelSettings(name)
    if not _is_web_address(api_base):
        raise InputError(
            f"{API_BASE_VARIABLE} must be a full address such as http://localhost:11434/v1."
        )
    api_key = os.environ.get(API_KEY_VARIABLE, "").strip() or NO_KEY
    if not (api_key.isascii() and api_key.isprintable()):
        raise InputError(f"{API_KEY_VARIABLE} holds a line break or a character that is not ASCII.")
    return ModelSettings(name, api_base, api_key)


def without_secrets(text: str, *keys: str | None) -> str:
    """The text with these keys, and every key in the environment, blanked out."""
    secrets = {key for key in keys if key and key != NO_KEY}
    secrets.update(
        value.strip()
        for name, value in os.environ.items()
        if _SECRET_VARIABLE.search(name) and len(value.strip()) >= _SHORTEST_SECRET
    )
    for secret in sorted(secrets, key=len, reverse=True):
        # A key as short as "x" is blanked only where it stands alone.
        edge = r"\b" if len(secret) < _SHORTEST_SECRET and secret.isalnum() else ""
        text = re.sub(edge + re.escape(secret) + edge, "[key]", text)
    return text


def redact(message: object, *keys: str | None) -> str:
    """An error as one short line that is safe to show, save and export."""
    text = without_secrets(str(message), *keys, os.environ.get(API_KEY_VARIABLE, "").strip())
    line = " ".join(_SECRET_SHAPES.sub("[key]", text).split())
    return line if len(line) <= MAX_MESSAGE_LENGTH else line[: MAX_MESSAGE_LENGTH - 1] + "…"


def _is_key(name: str) -> bool:
    """A name is shown and saved, so a key pasted in its place must get no further."""
    keys = {value.strip() for variable, value in os.environ.items() if variable.endswith("API_KEY")}
    return bool(_WHOLE_KEY.fullmatch(name)) or (len(name) >= _SHORTEST_ISSUED_KEY and name in keys)


def _is_web_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
