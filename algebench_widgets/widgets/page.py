"""What the widgets have in common: the bundle, requests from the page, fallbacks and export."""

import inspect
import threading
import warnings
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import ipywidgets
import msgspec
import traitlets
from anywidget import AnyWidget

from algebench_widgets.errors import InputError, MissingExtraError, UnknownNameError
from algebench_widgets.files import PathLike
from algebench_widgets.widgets.bundle import SharedBundle, shared_bundle, widget_module
from algebench_widgets.widgets.export import write_page
from algebench_widgets.widgets.nulls import for_page, from_page
from algebench_widgets.widgets.unheard import Unheard

Method = TypeVar("Method", bound=Callable[..., object])

_WIDGET_KEYWORDS = ("layout", "tooltip")
_HOST_TRAITS = {
    *("_anywidget_id", "_bundle", "_esm", "_is_working"),
    *ipywidgets.DOMWidget.class_trait_names(),
}


def to_json(value: object, _widget: object = None) -> Any:
    """Records as JSON data. Use as `.tag(sync=True, to_json=to_json)` on a trait that holds any."""
    return msgspec.json.decode(msgspec.json.encode(value))


def page_request(method: Method) -> Method:
    """Let the page call `_some_name` as `request(model, "some_name", {keyword: value})`.

    Binary buffers arrive as the keyword `buffers`. The page shows an InputError's message.
    A method that returns a Future is answered when that is done, and leaves the kernel free.
    """
    method.__dict__["is_page_request"] = True
    return method


class Page(AnyWidget):
    """The base of every widget. `_kind` names its page in js/pages.ts."""

    _esm = widget_module()
    _kind = traitlets.Unicode().tag(sync=True)
    _bundle = traitlets.Instance(SharedBundle, allow_none=True).tag(
        sync=True, **ipywidgets.widget_serialization
    )

    # While this is true, the page keeps asking for what the background work has sent.
    _is_working: Any = traitlets.Bool(False).tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        self._unheard = Unheard()
        super().__init__(_bundle=shared_bundle(), **traits)
        self.on_msg(self._answer_request)

    @classmethod
    def _refuse_unknown(cls, keywords: Mapping[str, object]) -> None:
        """Call first in a constructor, on its `**keywords`, so that a typo costs no work."""
        for name in keywords:
            if name not in _WIDGET_KEYWORDS:
                raise UnknownNameError.among(
                    "keyword", name, [*cls._arguments(), *_WIDGET_KEYWORDS]
                )

    @classmethod
    @cache
    def _arguments(cls) -> tuple[str, ...]:
        parameters = inspect.signature(cls.__init__).parameters.values()
        return tuple(p.name for p in parameters if p.kind != p.VAR_KEYWORD)[1:]

    def __setattr__(self, name: str, value: object) -> None:
        """Or `fa.units = ...` would seem to work, and change nothing. A user's subclass is free."""
        cls = type(self)
        is_ours = cls.__module__.startswith("algebench_widgets.")
        if is_ours and name in cls._arguments() and not hasattr(cls, name):
            advice = f"Setting {name} changes nothing. Make a new {cls.__name__} with it."
            warnings.warn(advice, stacklevel=2)
        super().__setattr__(name, value)

    def to_html(self, path: PathLike) -> Path:
        """Write one self-contained HTML file that works with no kernel and no network."""
        return write_page(path, self._summary().partition("\n")[0], self._exported_traits())

    def close(self) -> None:
        """Remove the widget from the notebook and free what it holds."""
        if self.comm is not None:
            self.layout.close()
        super().close()

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        return for_page(super().get_state(key, drop_defaults))

    def set_state(self, sync_data: Any) -> None:
        super().set_state(from_page(sync_data))

    def send_state(self, key: Any = None) -> None:
        self._unheard.note_traits([key] if isinstance(key, str) else key or ())
        super().send_state(key)

    def _summary(self) -> str:
        """Plain text for hosts that cannot run widgets. Its first line titles the export."""
        raise NotImplementedError

    def _picture(self) -> dict[str, str]:
        """A static picture by MIME type: SVG as text, or PNG in base64. Empty if there is none."""
        return {}

    def _exported_traits(self) -> dict[str, Any]:
        return dict(super().get_state([key for key in self.keys if key not in _HOST_TRAITS]))

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle is not None:
            bundle[0].update(self._picture(), **{"text/plain": self._summary()})
        return bundle

    @page_request
    def _ping(self) -> None:
        """The reply alone tells the page that the kernel is alive."""

    @page_request
    def _catch_up(self) -> None:
        traits, replies = self._unheard.take()
        super().send_state(traits)
        for reply in replies:
            self.send(reply)

    def _answer_request(self, _widget: object, message: Any, buffers: list[memoryview]) -> None:
        if not isinstance(message, dict) or "request" not in message:
            return

        asked_in = threading.current_thread()

        def reply(status: str, **details: object) -> None:
            content = for_page({"request": message["request"], "status": status, **details})
            if threading.current_thread() is not asked_in:
                self._unheard.note_reply(content)
            self.send(content)

        handler = getattr(self, f"_{message['name']}", None)
        if handler is None or not getattr(handler, "is_page_request", False):
            reply("failed", message=f"This widget cannot do {message['name']!r}.")
            return

        def finish(work: Callable[[], object]) -> None:
            try:
                result = work()
            except (InputError, MissingExtraError) as error:
                reply("failed", message=str(error))
            except BaseException as error:
                reply("failed", message=f"That did not finish ({type(error).__name__}).")
                raise
            else:
                if isinstance(result, Future):
                    result.add_done_callback(lambda done: finish(done.result))
                else:
                    reply("done", result=to_json(result))

        reply("started")
        arguments = from_page(message["args"]) | ({"buffers": buffers} if buffers else {})
        finish(lambda: handler(**arguments))
