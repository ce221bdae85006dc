"""The two places a session comes from: a file that may still grow, and an upload."""

from collections.abc import Callable, Iterable
from io import BufferedReader
from pathlib import Path

from algebench_widgets.errors import InputError
from algebench_widgets.files import PathLike
from algebench_widgets.sessions import layout
from algebench_widgets.sessions.assemble import Surroundings, assemble, feed_checked
from algebench_widgets.sessions.entries import writable
from algebench_widgets.sessions.resets import DEFAULT_THRESHOLD, checked_threshold
from algebench_widgets.sessions.session import Session
from algebench_widgets.sessions.transcript import Transcript

# Called with the share of the file that has been read.
Progress = Callable[[float], None]

_CHUNK_BYTES = 2**18
_FINGERPRINT_BYTES = 4096


def load_session(path: PathLike, threshold: int = DEFAULT_THRESHOLD) -> Session:
    """Read a Claude Code session file, and find where it lost context.

    >>> session = load_session("session.jsonl")  # doctest: +SKIP
    >>> print(session)  # the finding, in words  # doctest: +SKIP
    >>> session.resets, session.risk, session.lost_reads  # doctest: +SKIP

    A reset is a fall of more than `threshold` in cache-read tokens between two responses.
    Leave the file beside its folder: the subagents and the best evidence of lost reads are there.
    Damaged lines are skipped and listed. A missing, empty or foreign file raises InputError.
    """
    return SessionFile(path).read(checked_threshold(threshold))


class SessionFile:
    """A session on disk. Each `read` takes in only what was appended since the last."""

    def __init__(self, path: PathLike) -> None:
        self.path = layout.as_path(path)
        self._main = _GrowingFile(self.path)
        self._subagents: dict[Path, _GrowingFile] = {}

    @property
    def transcript(self) -> Transcript:
        return self._main.transcript

    def read(
        self,
        threshold: int,
        progress: Progress | None = None,
        uploads: Iterable["SessionUpload"] = (),
    ) -> Session:
        """Those of the `uploads` that are its subagents join the ones on disk."""
        transcript = self._main.catch_up(progress)
        beside = self._surroundings(transcript)
        beside.subagents = _subagents_among(uploads, transcript) | beside.subagents
        return assemble(self.path.name, transcript, beside, threshold)

    def _surroundings(self, transcript: Transcript) -> Surroundings:
        beside = Surroundings()
        # A link to a session file has its folder beside the target.
        file = self.path.resolve()
        folder = layout.session_folder(file, transcript.session_ids)
        if transcript.is_subagent and folder is None:
            folder = next((up.parent for up in file.parents if up.name == "subagents"), None)
        try:
            beside.saved_ids = layout.saved_result_ids(folder) if folder else None
        except OSError as error:
            beside.warnings.append(f"Cannot read the tool-results/ folder: {error.strerror}.")
        if transcript.is_subagent:
            return beside
        for agent_id, path in layout.subagent_files(file, folder, transcript.session_ids).items():
            follower = self._subagents.setdefault(path, _GrowingFile(path))
            try:
                beside.subagents[agent_id] = follower.catch_up(None)
            except InputError as error:
                beside.warnings.append(f"Subagent {agent_id} is left out. {error}")
        return beside


class SessionUpload:
    """A session that arrives in chunks, with no folder. Its bytes are not kept."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.received = 0
        self.transcript = Transcript()

    def feed(self, chunk: bytes) -> None:
        self.received += len(chunk)
        feed_checked(self.transcript, chunk, self.name)

    def finish(self, threshold: int, uploads: Iterable["SessionUpload"] = ()) -> Session:
        """The session, with those of the `uploads` that are its subagents."""
        self.transcript.settle()
        beside = Surroundings(subagents=_subagents_among(uploads, self.transcript))
        return assemble(self.name, self.transcript, beside, threshold)

    def belongs_to(self, session: Transcript) -> bool:
        """Whether this is the file of one of that session's subagents."""
        own = self.transcript
        return (
            own.is_subagent
            and not session.is_subagent
            and bool(own.session_ids & session.session_ids)
        )


def _subagents_among(
    uploads: Iterable[SessionUpload], session: Transcript
) -> dict[str, Transcript]:
    return {
        layout.agent_id(Path(upload.name)): upload.transcript
        for upload in uploads
        if upload.belongs_to(session)
    }


class _GrowingFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.transcript = Transcript()
        self._offset = 0
        self._fingerprint: bytes | None = None

    def catch_up(self, progress: Progress | None) -> Transcript:
        path, shown = self._path, writable(str(self._path))
        try:
            size = path.stat().st_size
            if path.is_dir():
                raise InputError(f"{shown} is a folder. SessionTimeline opens a whole folder.")
            if not path.is_file():
                raise InputError(f"{shown} is not a regular file.")
            with path.open("rb") as file:
                self._read_on(file, size, progress)
        except OSError as error:
            raise InputError(f"Cannot read {shown}: {error.strerror}.") from error
        return self.transcript

    def _read_on(self, file: BufferedReader, size: int, progress: Progress | None) -> None:
        if self._take_fingerprint(file) != self._fingerprint:
            self.transcript, self._offset = Transcript(), 0
        # If this read is interrupted, the next one starts afresh.
        self._fingerprint = None
        file.seek(self._offset)
        while chunk := file.read(_CHUNK_BYTES):
            feed_checked(self.transcript, chunk, self._path.name)
            self._offset += len(chunk)
            if progress:
                progress(self._offset / max(size, self._offset))
        self.transcript.settle()
        self._fingerprint = self._take_fingerprint(file)

    def _take_fingerprint(self, file: BufferedReader) -> bytes:
        """Both ends of what has been read. They change if the file is cut or written anew."""
        length = min(self._offset, _FINGERPRINT_BYTES)
        file.seek(0)
        head = file.read(length)
        file.seek(self._offset - length)
        return head + file.read(length)
