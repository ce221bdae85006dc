"""The SessionTimeline widget."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import traitlets

from algebench_widgets.errors import InputError
from algebench_widgets.files import PathLike
from algebench_widgets.sessions import (
    DEFAULT_THRESHOLD,
    Read,
    RecentSession,
    Reset,
    Session,
    SessionCollection,
    SessionUpload,
    checked_threshold,
    example_session,
    recent_sessions,
    rows,
    summarize_several,
)
from algebench_widgets.widgets.page import Page, page_request, to_json
from algebench_widgets.widgets.session.picture import session_svg
from algebench_widgets.widgets.session.progress import progress_in_cell, throttled
from algebench_widgets.widgets.session.traits import checked_trait
from algebench_widgets.widgets.session.view import Board, picked_event, session_views

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class SessionTimeline(Page):
    """See where a Claude Code session lost its context, and which files went with it.

    >>> SessionTimeline("session.jsonl")                   # doctest: +SKIP
    >>> SessionTimeline("~/.claude/projects/my-project")   # compare a folder, or a list of files
    >>> SessionTimeline()                                  # choose a recent session, or drop a file

    A reset is a fall of more than `threshold` in cache-read tokens between two responses.

    Traits, all bound to the page:
        threshold    tokens, as on the slider
        axis         "line", "turn" or "time"
        shown        the name of the session in the timeline
        selection    the Reset or Read that was clicked, or None (read-only)
        danger_zone  how many lines before a reset the fourth question looks at
        labels       your own verdicts, such as {"session.jsonl": "bad"}
        affected     files known to be affected, such as {"session.jsonl": ["/repo/a.md"]}

    The widget's state holds paths, times and counts, but no message and no file's contents.
    """

    _kind = traitlets.Unicode("session").tag(sync=True)
    threshold = traitlets.Any(DEFAULT_THRESHOLD).tag(sync=True)
    axis = traitlets.Any("line").tag(sync=True)
    shown = traitlets.Any().tag(sync=True)
    selection = traitlets.Any(read_only=True)
    danger_zone = traitlets.Any(10).tag(sync=True)
    labels = traitlets.Any().tag(sync=True)
    affected = traitlets.Any().tag(sync=True)
    _board = traitlets.Instance(Board, args=()).tag(sync=True, to_json=to_json)
    _pick = traitlets.Any().tag(sync=True)
    _progress = traitlets.Any().tag(sync=True)

    def __init__(
        self,
        path_or_paths: PathLike | Iterable[PathLike] | None = None,
        *,
        threshold: int = DEFAULT_THRESHOLD,
        **keywords: Any,
    ) -> None:
        self._refuse_unknown(keywords)
        self._open = SessionCollection(checked_threshold(threshold))
        self._unfinished_upload: SessionUpload | None = None
        self._offered: set[str] = set()
        self._example_name: str | None = None
        if path_or_paths is not None:
            self._load(path_or_paths)
        super().__init__(
            threshold=threshold,
            shown=next(iter(self._open.sessions), None),
            labels={},
            affected={},
            _board=self._new_board(),
            **keywords,
        )

    @property
    def sessions(self) -> tuple[Session, ...]:
        """Every open session, as from `load_session` at the current threshold."""
        return tuple(self._open.sessions.values())

    @property
    def session(self) -> Session | None:
        """The session in the timeline, or None if none is open."""
        return self._open.sessions.get(self.shown)

    @property
    def problems(self) -> tuple[str, ...]:
        """Why each file that could not be read was left out."""
        return self._open.problems

    def refresh(self) -> None:
        """Read what was appended to the files, and any new file in a folder."""
        try:
            self._open.refresh(throttled(self._show_progress))
        finally:
            self._progress = None
            self._publish()

    def to_records(self, table: str = "resets", *, subagents: bool = False) -> list[dict[str, Any]]:
        """Rows for all open sessions: `pandas.DataFrame(timeline.to_records("reads"))`.

        `table` is "sessions", "resets", "real_falls", "reads", "responses", "marks" or
        "skipped_lines". `subagents=True` adds the subagents' rows, and a column with their ids.
        """
        return rows(table, self.sessions, self.labels, subagents=subagents)

    def to_figure(self) -> "Figure":
        """The timeline of the session shown, as a plotly.py figure."""
        from algebench_widgets.widgets.session.figure import session_figure

        return session_figure(self._required_session(), self.axis)

    def to_html(self, path: PathLike) -> Path:
        """Write one self-contained HTML file that works with no kernel and no network."""
        self._required_session()
        return super().to_html(path)

    def _load(self, given: PathLike | Iterable[PathLike]) -> None:
        if isinstance(given, str | bytes) or not isinstance(given, Iterable):
            self._open.follow([given])
        else:
            self._open.follow(given)
        with progress_in_cell() as progress:
            self._open.refresh(progress)
        if not self._open.sessions:
            raise InputError("\n".join(self.problems[:10]) or "The list of session files is empty.")

    def _required_session(self) -> Session:
        if self.session is None:
            raise InputError("No session is open. Pass a path, or choose one in the widget.")
        return self.session

    def _new_board(self) -> Board:
        return Board(session_views(self.sessions), self.problems, self._open.follows_files)

    def _publish(self, show: str | None = None) -> None:
        names = self._open.sessions
        with self.hold_sync():
            self._board = self._new_board()
            self.shown = show or (self.shown if self.shown in names else next(iter(names), None))
            self.labels = {name: each for name, each in self.labels.items() if name in names}
            self.affected = {name: each for name, each in self.affected.items() if name in names}
            # A file that was written anew may hold another event in the place that was picked.
            if _place(picked_event(self._pick, self.session)) != _place(self.selection):
                self._pick = None
            self._update_selection()

    def _show_progress(self, name: str, share: float) -> None:
        self._progress = {"name": name, "share": share}

    @traitlets.validate("threshold", "axis", "shown", "danger_zone", "labels", "affected")
    def _check(self, proposal: traitlets.Bunch) -> object:
        return checked_trait(proposal.trait.name, proposal.value, self._open.sessions)

    @traitlets.observe("threshold")
    def _count_again(self, _change: object) -> None:
        self._open.set_threshold(self.threshold)
        self._update_selection()

    @traitlets.observe("_pick", "shown")
    def _update_selection(self, _change: object = None) -> None:
        self.set_trait("selection", picked_event(self._pick, self.session))

    @page_request
    def _refresh(self) -> None:
        self.refresh()

    @page_request
    def _list_recent(self) -> list[RecentSession]:
        # Sent as a reply, not a trait, so that a shared notebook does not list other projects.
        recent = recent_sessions()
        self._offered = {each.path for each in recent}
        return recent

    @page_request
    def _open_recent(self, path: str) -> None:
        if path not in self._offered:
            raise InputError("That session is no longer among the recent ones.")
        self._open.follow([path])
        self.refresh()
        if (name := self._open.name_of(Path(path))) is None:
            raise InputError("That session could not be read.")
        self._show_real(name)

    @page_request
    def _open_example(self) -> None:
        if self._example_name not in self._open.sessions:
            self._example_name = self._open.add(example_session())
        self._publish(self._example_name)

    @page_request
    def _upload(self, name: str, offset: int, last: bool, buffers: Sequence[bytes] = ()) -> None:
        upload = self._unfinished_upload if offset else SessionUpload(name)
        self._unfinished_upload = None
        if upload is None or (upload.name, upload.received) != (name, offset):
            raise InputError(f"Part of {name} did not arrive. Drop it again.")
        for chunk in buffers:
            upload.feed(bytes(chunk))
        if last:
            self._show_real(self._open.add_upload(upload))
        else:
            self._unfinished_upload = upload

    @page_request
    def _remove(self, name: str) -> None:
        self._open.remove(name)
        self._publish()

    def _show_real(self, name: str) -> None:
        """Made-up numbers must not be counted along with real ones."""
        if self._example_name is not None:
            self._open.remove(self._example_name)
            self._example_name = None
        self._publish(name)

    def _summary(self) -> str:
        if not self.sessions:
            return "SessionTimeline: choose a recent session, drop a file, or open the example."
        return summarize_several(self.sessions, self.problems)

    def _picture(self) -> dict[str, str]:
        return {"image/svg+xml": session_svg(self.session, self.axis)} if self.session else {}


def _place(event: Reset | Read | None) -> tuple[int, float | None] | None:
    return (event.line, event.time) if event else None
