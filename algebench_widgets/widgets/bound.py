"""Traits that keep no value of their own: each reads a plain object, and may write to it."""

from collections.abc import Callable, Mapping
from threading import Lock
from typing import Any

import traitlets
from IPython.core.interactiveshell import InteractiveShell

from algebench_widgets.widgets.page import Page, to_json


class Bound(traitlets.Any):
    """`read(owner)` must be quick, and is compared to see what changed. Slow work, such as
    building a payload, belongs in the trait's `to_json`. With no `write` it is read-only.
    """

    def __init__(
        self,
        read: Callable[[Any], object],
        write: Callable[[Any, Any], object] | None = None,
        help: str = "",
    ) -> None:
        super().__init__(read_only=write is None, help=help)
        self._read, self._write = read, write

    def get(self, obj: Any, cls: object = None) -> Any:
        return self._read(obj._owner)

    def set(self, obj: Any, value: object) -> None:
        if self._write:
            self._write(obj._owner, value)

    def synced(self, **tags: object) -> "Bound":
        return self.tag(**{"sync": True, "to_json": to_json} | tags)


class BoundPage(Page):
    """A page whose `Bound` traits show `owner`. Call `_publish` after any change to that."""

    def __init__(self, owner: Any, **traits: Any) -> None:
        self._owner = owner
        self._sending = Lock()
        self._is_receiving = False
        self._published = self._bound_values()
        super().__init__(**traits)

    def set_state(self, sync_data: Any) -> None:
        """Take a message from the page as one change, in the order that the traits are declared."""
        ordered = {name: sync_data[name] for name in self._published if name in sync_data}
        self._is_receiving = True
        try:
            super().set_state(ordered | sync_data)
        finally:
            self._is_receiving = False
            self._publish(heard=ordered)

    def _refresh(self) -> None:
        """Bring whatever lags behind the sliders up to date."""

    def _refresh_after_cell(self) -> None:
        """There may be no page to ask for it.

        A loop then costs one analysis, and a linked slider, which runs no cell, costs none.
        """
        if InteractiveShell.initialized():
            InteractiveShell.instance().events.register("post_run_cell", self._after_cell)

    def _after_cell(self, _result: object) -> None:
        InteractiveShell.instance().events.unregister("post_run_cell", self._after_cell)
        if self.comm is not None:
            self._refresh()

    def _bound_values(self) -> dict[str, Any]:
        declared = (each for cls in type(self).__mro__ for each in vars(cls).items())
        return {name: getattr(self, name) for name, trait in declared if isinstance(trait, Bound)}

    def _publish(self, heard: Mapping[str, object] = {}) -> None:
        """Send the page what it lacks, in one message. Then call observers, under no lock."""
        if self._is_receiving:
            return
        with self._sending:
            old, new = self._published, self._bound_values()
            self._published = new
            changed = [name for name in new if new[name] != old[name]]
            # To send back what the page has just said would pull a slider from under the pointer.
            unsent = [name for name in changed if name in self.keys and name not in heard]
            unsent += [name for name in heard if self.get_state(name)[name] != heard[name]]
            self.send_state(unsent)
        for name in changed:
            change = {"name": name, "old": old[name], "new": new[name], "type": "change"}
            # Not the widget's own method, which would send the value again.
            traitlets.HasTraits.notify_change(self, traitlets.Bunch(change, owner=self))
