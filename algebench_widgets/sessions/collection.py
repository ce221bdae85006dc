"""Several sessions open at once. One bad file does not stop the rest."""

import os
from collections.abc import Callable, Iterable
from itertools import chain, count
from pathlib import Path

from msgspec.structs import replace

from algebench_widgets.errors import InputError
from algebench_widgets.sessions import layout
from algebench_widgets.sessions.entries import writable
from algebench_widgets.sessions.session import Session, at_threshold
from algebench_widgets.sessions.sources import SessionFile, SessionUpload
from algebench_widgets.sessions.transcript import Transcript

MAX_SESSIONS_FROM_A_FOLDER = 200

# Called with a file's name and the share of the whole load that is done.
Progress = Callable[[str, float], None]


class SessionCollection:
    """`sessions` is keyed by a name that no other has, and is also each session's `name`."""

    def __init__(self, threshold: int) -> None:
        self.sessions: dict[str, Session] = {}
        self._threshold = threshold
        self._problems: dict[Path, str] = {}
        self._folders: list[Path] = []
        self._files: dict[Path, SessionFile] = {}
        self._names: dict[Path, str] = {}
        self._removed: set[Path] = set()
        self._uploads: dict[str, SessionUpload] = {}

    @property
    def problems(self) -> tuple[str, ...]:
        return tuple(self._problems.values())

    @property
    def follows_files(self) -> bool:
        return bool(self._files or self._folders)

    def follow(self, paths: Iterable[object]) -> None:
        """Add files and folders to those that `refresh` reads."""
        for path in map(layout.as_path, paths):
            if os.path.isdir(path):
                self._folders.append(path)
            else:
                self._removed.discard(path)
                self._files.setdefault(path, SessionFile(path))

    def refresh(self, progress: Progress) -> None:
        """Read what is new. A file that can no longer be read keeps its last result."""
        self._problems = {}
        for folder in self._folders:
            self._scan(folder)
        files = list(self._files.items())
        for done, (path, file) in enumerate(files):

            def report(share: float, done: int = done, name: str = writable(path.name)) -> None:
                progress(name, (done + share) / len(files))

            try:
                session = file.read(self._threshold, report, self._uploads.values())
            except InputError as error:
                self._problems[path] = str(error)
                continue
            if path not in self._names:
                self._names[path] = self._free_name(session.name, writable(path.parent.name))
            self.sessions[self._names[path]] = replace(session, name=self._names[path])
        self._place_uploads()

    def name_of(self, path: Path) -> str | None:
        return self._names.get(path)

    def add(self, session: Session) -> str:
        """Add a session that has no source to follow, and return its name here."""
        name = self._free_name(session.name, "")
        self.sessions[name] = replace(at_threshold(session, self._threshold), name=name)
        return name

    def add_upload(self, upload: SessionUpload) -> str:
        """Add a dropped file, and return the name of the session that holds it.

        It replaces an earlier drop of the same session, and a subagent's file joins its session.
        """
        session = upload.finish(self._threshold)
        twins = (name for name, old in self._uploads.items() if _is_copy(upload, old.transcript))
        name = next(twins, None) or self._free_name(session.name, "")
        self._uploads[name] = upload
        if any(upload.belongs_to(file.transcript) for file in self._files.values()):
            self.refresh(lambda _name, _share: None)
        else:
            self._place_uploads()
        return self._holder(upload) or name

    def remove(self, name: str) -> None:
        self._uploads = {
            own: upload
            for own, upload in self._uploads.items()
            if name not in (own, self._holder(upload))
        }
        self.sessions.pop(name, None)
        for path in [path for path, known in self._names.items() if known == name]:
            del self._names[path], self._files[path]
            self._problems.pop(path, None)
            self._removed.add(path)

    def set_threshold(self, threshold: int) -> None:
        self._threshold = threshold
        self.sessions = {name: at_threshold(old, threshold) for name, old in self.sessions.items()}

    def _place_uploads(self) -> None:
        for name, upload in self._uploads.items():
            if self._holder(upload):
                self.sessions.pop(name, None)
            else:
                session = upload.finish(self._threshold, self._uploads.values())
                self.sessions[name] = replace(session, name=name)

    def _holder(self, upload: SessionUpload) -> str | None:
        """The name of another open session that this upload is a copy or a subagent of."""
        for path, name in self._names.items():
            transcript = self._files[path].transcript
            if _is_copy(upload, transcript) or upload.belongs_to(transcript):
                return name
        others = self._uploads.items()
        return next((name for name, other in others if upload.belongs_to(other.transcript)), None)

    def _scan(self, folder: Path) -> None:
        shown = writable(str(folder))
        try:
            found = layout.session_files(folder) or sorted(folder.glob("agent-*.jsonl"))
        except OSError as error:
            self._problems[folder] = f"Cannot read {shown}: {error.strerror}."
            return
        if not found:
            self._problems[folder] = f"There is no session (.jsonl) file in {shown}."
        elif len(found) > MAX_SESSIONS_FROM_A_FOLDER:
            self._problems[folder] = (
                f"{shown} holds {len(found):,} sessions. "
                f"Only the newest {MAX_SESSIONS_FROM_A_FOLDER} are opened."
            )
            found = sorted(found, key=_modified, reverse=True)[:MAX_SESSIONS_FROM_A_FOLDER]
        self.follow(path for path in found if path not in self._removed)

    def _free_name(self, name: str, folder: str) -> str:
        choices = chain(
            [name], [f"{folder}/{name}"] if folder else [], (f"{name} ({n})" for n in count(2))
        )
        taken = self.sessions.keys() | self._uploads.keys()
        return next(choice for choice in choices if choice not in taken)


def _is_copy(upload: SessionUpload, other: Transcript) -> bool:
    """A fork starts as its original does, but goes on under another session id."""
    own = upload.transcript
    has_ids = any(own.identity or ())
    return has_ids and (own.identity, own.session_ids) == (other.identity, other.session_ids)


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0
