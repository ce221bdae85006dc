"""An OpenAI-compatible server on loopback that replies from a script.

with ScriptedServer("Hello", Failure(429), Hang()) as server:
    server.configure(monkeypatch)
    ...
    assert "parabola" in server.requests[0].text
"""

import json
import select
import threading
from collections import deque
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

DUMMY_KEY = "dummy-key-for-tests"


@dataclass
class Reply:
    """A model's text. With a `gate`, it is held back until the test sets that event."""

    text: str
    gate: threading.Event | None = None
    finish_reason: str | None = "stop"
    refusal: str | None = None


@dataclass
class Trickle:
    """Streams `first`, and `rest` once `gate` is set. With no `rest`, it then breaks off."""

    first: str
    rest: str | None = None
    gate: threading.Event = field(default_factory=threading.Event)


@dataclass
class Failure:
    status: int
    message: str = "scripted failure"
    headers: dict = field(default_factory=lambda: {"retry-after": "0"})
    param: str | None = None


@dataclass
class Raw:
    """A 200 response with exactly this body."""

    body: str
    content_type: str = "application/json"


@dataclass
class Hang:
    """Never replies. `dropped` is set once the client closes the connection."""

    arrived: threading.Event = field(default_factory=threading.Event)
    dropped: threading.Event = field(default_factory=threading.Event)


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        """All the prose that was sent, in order."""
        keys = ("instructions", "content", "text")
        return "\n".join(value for key, value in _strings(self.body) if key in keys)

    @property
    def images(self):
        return [value for _, value in _strings(self.body) if value.startswith("data:image/")]


class ScriptedServer:
    """Each request takes the next step: text, one of the classes above, or a function of the
    request that returns one. Once the script is spent, `default` is used."""

    def __init__(self, *steps, default=None, tls=None):
        self.steps = deque(steps)
        self.default = Failure(400, "the script is spent") if default is None else default
        self.requests = []
        self.closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.script = self
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()

    def script(self, *steps):
        self.steps.extend(steps)

    @property
    def environment(self):
        return {"ALGEBENCH_API_BASE": self.url, "ALGEBENCH_API_KEY": DUMMY_KEY}

    def configure(self, monkeypatch):
        for name, value in self.environment.items():
            monkeypatch.setenv(name, value)

    def stand_in_for(self, monkeypatch, provider, key=DUMMY_KEY):
        """Take the calls that DSPy would send to a provider, such as "OPENAI"."""
        monkeypatch.delenv("ALGEBENCH_API_BASE", raising=False)
        monkeypatch.setenv(f"{provider}_API_BASE", self.url)
        monkeypatch.setenv(f"{provider}_API_KEY", key)

    def next_step(self, request):
        self.requests.append(request)
        step = self.steps.popleft() if self.steps else self.default
        step = step(request) if callable(step) else step
        return Reply(step) if isinstance(step, str) else step


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.path, headers, body)
        try:
            self._perform(self.server.script.next_step(request), request)
        except ConnectionError:
            self.close_connection = True

    def _perform(self, step, request):
        closing = self.server.script.closing
        if isinstance(step, Failure):
            error = {"error": {"message": step.message, "type": "scripted", "param": step.param}}
            self._send(step.status, json.dumps(error), headers=step.headers)
        elif isinstance(step, Raw):
            self._send(200, step.body, step.content_type)
        elif isinstance(step, Trickle):
            self._trickle(step)
        elif isinstance(step, Hang):
            step.arrived.set()
            while not closing.is_set():
                if select.select([self.connection], [], [], 0.02)[0]:
                    step.dropped.set()
                    return
        else:
            while step.gate and not step.gate.wait(0.02):
                if closing.is_set():
                    return
            self._reply(step, request)

    def _trickle(self, step):
        def stream(events):
            self.wfile.write("".join(f"data: {event}\n\n" for event in events).encode())

        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        opening = next(_chunks(Reply(step.first), size=len(step.first)))
        stream([json.dumps(opening | {"usage": None})])
        while not step.gate.wait(0.02):
            if self.server.script.closing.is_set():
                return
        if step.rest is not None:
            stream([*map(json.dumps, _chunks(Reply(step.rest))), "[DONE]"])

    def _reply(self, reply, request):
        if request.path.endswith("/responses"):
            self._send(200, json.dumps(_response(reply)))
        elif request.body.get("stream"):
            events = [*map(json.dumps, _chunks(reply)), "[DONE]"]
            self._send(200, "".join(f"data: {event}\n\n" for event in events), "text/event-stream")
        else:
            message = {"role": "assistant", "content": reply.text, "refusal": reply.refusal}
            choice = {"message": message, "finish_reason": reply.finish_reason}
            self._send(200, json.dumps(_completion("chat.completion", choice)))

    def _send(self, status, body, content_type="application/json", headers=None):
        data = body.encode()
        self.send_response(status)
        sent = {"Content-Type": content_type, "Content-Length": len(data), **(headers or {})}
        for name, value in sent.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


def _response(reply):
    text = {"type": "output_text", "text": reply.text, "annotations": []}
    message = {"id": "msg_1", "type": "message", "role": "assistant", "content": [text]}
    cut_short = reply.finish_reason == "length"
    return {
        "id": "resp_1",
        "object": "response",
        "created_at": 0,
        "model": "scripted",
        "status": "incomplete" if cut_short else "completed",
        "incomplete_details": {"reason": "max_output_tokens"} if cut_short else None,
        "output": [message],
        "usage": {"input_tokens": 10, "output_tokens": 5, "total_tokens": 15},
    }


def _completion(kind, choice):
    return {
        "id": "chat_1",
        "object": kind,
        "created": 0,
        "model": "scripted",
        "choices": [{"index": 0, **choice}],
        "usage": {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15},
    }


def _chunks(reply, size=12):
    for start in range(0, len(reply.text), size):
        delta = {"role": "assistant", "content": reply.text[start : start + size]}
        yield _completion("chat.completion.chunk", {"delta": delta, "finish_reason": None})
    yield _completion("chat.completion.chunk", {"delta": {}, "finish_reason": reply.finish_reason})


def _strings(value, key=None):
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict):
        for name, item in value.items():
            yield from _strings(item, name)
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item, key)
