"""One call to a vision model: either OpenAI API, with retries, a deadline and a way to cancel."""

import os
from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING, Any

from algebench_widgets.errors import MissingExtraError
from algebench_widgets.llm.settings import API_BASE_VARIABLE, ModelSettings, without_secrets
from algebench_widgets.llm.supervision import supervise

if TYPE_CHECKING:
    import httpx2
    import openai

DEADLINE_SECONDS = 180.0
RETRIES = 3
MAX_REPLY_TOKENS = 4000  # reasoning models spend part of this before they write
MAX_REPLY_LENGTH = 20_000

_NO_SUCH_ENDPOINT = (404, 405, 501)
_REFUSED = (400, 422)
# Settings that some models refuse, with the words that their refusals use.
_OPTIONAL = {
    "temperature": ("temperature",),
    "response_format": ("schema", "response_format"),
    "text": ("schema", "text.format"),
}
_PLAIN_HEADERS = frozenset(
    ["accept", "accept-encoding", "connection", "content-length", "content-type", "host"]
)


class VisionError(Exception):
    """The model gave nothing usable. The message is plain, and holds no key."""


@dataclass(frozen=True)
class Image:
    url: str


@dataclass(frozen=True)
class Prompt:
    instructions: str
    parts: tuple[str | Image, ...]
    reply_schema: dict[str, Any] | None = None


class VisionClient:
    """Sends prompts to one model, and remembers what its server does not accept."""

    def __init__(self, settings: ModelSettings) -> None:
        self.settings = settings
        self._use_chat = False
        self._refused: set[str] = set()

    def send(self, prompt: Prompt, cancelled: Event) -> str:
        """The model's reply. Setting `cancelled` drops the connection and raises CancelledError."""
        try:
            reply = supervise(lambda: self._call(prompt), cancelled, DEADLINE_SECONDS)
        except TimeoutError:
            raise VisionError(f"No reply came within {DEADLINE_SECONDS:g} s.") from None
        return without_secrets(reply, self.settings.real_key)[:MAX_REPLY_LENGTH]

    async def _call(self, prompt: Prompt) -> str:
        try:
            import openai
        except ImportError:
            raise VisionError(str(MissingExtraError.needed_for("A vision model", "llm"))) from None
        # "from None" throughout: the SDK's own errors hold the request, and so the key.
        try:
            async with self._connect() as client:
                return await self._exchange(client, prompt)
        except openai.APIStatusError as error:
            problem = f"The server answered {error.status_code}: {_server_message(error)}"
        except openai.APIConnectionError:
            problem = "The server could not be reached."
        except openai.OpenAIError as error:
            problem = str(error)
        except (AttributeError, IndexError, TypeError, ValueError):
            problem = "The server's reply is not in the OpenAI format."
        raise VisionError(self.settings.redact(problem)) from None

    def _connect(self) -> "openai.AsyncOpenAI":
        import openai

        settings = self.settings
        if settings.api_base is None:
            if "/" in settings.name.removeprefix("openai/"):
                raise VisionError(
                    f"{settings.name} is not an OpenAI model. Set {API_BASE_VARIABLE} to an "
                    "OpenAI-compatible server that serves it."
                )
            if not os.environ.get("OPENAI_API_KEY"):
                raise VisionError(
                    f"Set OPENAI_API_KEY, or {API_BASE_VARIABLE} for your own server."
                )
            return openai.AsyncOpenAI(max_retries=RETRIES)
        return openai.AsyncOpenAI(
            base_url=settings.api_base,
            api_key=settings.api_key,
            max_retries=RETRIES,
            http_client=openai.DefaultAsyncHttpxClient(
                event_hooks={"request": [self._keep_own_key_only]}, follow_redirects=False
            ),
        )

    async def _keep_own_key_only(self, request: "httpx2.Request") -> None:
        # The SDK adds an organisation, a project and any custom headers from the environment.
        for name in set(request.headers) - _PLAIN_HEADERS:
            del request.headers[name]
        request.headers["user-agent"] = "algebench-widgets"
        request.headers["authorization"] = f"Bearer {self.settings.api_key}"

    async def _exchange(self, client: "openai.AsyncOpenAI", prompt: Prompt) -> str:
        import openai

        model = self.settings.served_name
        if not self._use_chat:
            try:
                response = await self._create(client.responses, _responses_request(model, prompt))
                return _whole(response.output_text, response.status == "incomplete")
            except openai.APIStatusError as error:
                if error.status_code not in _NO_SUCH_ENDPOINT:
                    raise
        completion = await self._create(client.chat.completions, _chat_request(model, prompt))
        self._use_chat = True
        choice = completion.choices[0]
        return _whole(choice.message.content, choice.finish_reason == "length")

    async def _create(self, endpoint: Any, request: dict[str, Any]) -> Any:
        """The SDK retries 429 and 5xx with back-off; a refused setting is dropped here, once."""
        import openai

        while True:
            sent = {key: value for key, value in request.items() if key not in self._refused}
            try:
                return await endpoint.create(**sent)
            except openai.APIStatusError as error:
                blamed = {
                    key
                    for key, words in _OPTIONAL.items()
                    if key in sent and any(word in error.message.lower() for word in words)
                }
                if error.status_code not in _REFUSED or not blamed:
                    raise
                self._refused |= blamed


def _responses_request(model: str, prompt: Prompt) -> dict[str, Any]:
    content = [
        {"type": "input_text", "text": part}
        if isinstance(part, str)
        else {"type": "input_image", "image_url": part.url, "detail": "high"}
        for part in prompt.parts
    ]
    request: dict[str, Any] = {
        "model": model,
        "instructions": prompt.instructions,
        "input": [{"role": "user", "content": content}],
        "max_output_tokens": MAX_REPLY_TOKENS,
        "temperature": 0,
        "store": False,
    }
    if prompt.reply_schema:
        request["text"] = {"format": {"type": "json_schema", **_strict(prompt.reply_schema)}}
    return request


def _chat_request(model: str, prompt: Prompt) -> dict[str, Any]:
    content = [
        {"type": "text", "text": part}
        if isinstance(part, str)
        else {"type": "image_url", "image_url": {"url": part.url}}
        for part in prompt.parts
    ]
    request: dict[str, Any] = {
        "model": model,
        "messages": [
            {"role": "system", "content": prompt.instructions},
            {"role": "user", "content": content},
        ],
        "max_tokens": MAX_REPLY_TOKENS,
        "temperature": 0,
    }
    if prompt.reply_schema:
        schema = _strict(prompt.reply_schema)
        request["response_format"] = {"type": "json_schema", "json_schema": schema}
    return request


def _strict(schema: dict[str, Any]) -> dict[str, Any]:
    return {"name": "reply", "strict": True, "schema": schema}


def _whole(text: str | None, cut_short: bool) -> str:
    if cut_short:
        raise VisionError("The reply was cut short.")
    if not text or not text.strip():
        raise VisionError("The reply was empty.")
    return text


def _server_message(error: "openai.APIStatusError") -> str:
    return str(
        error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
    )
