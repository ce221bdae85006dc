"""Atomic writes, and the versioned envelope that every saved format shares."""

import os
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from algebench_widgets.errors import SavedFileError
from algebench_widgets.records import Record

MAX_SAVED_BYTES = 100_000_000

PathLike = str | os.PathLike[str]
Content = TypeVar("Content", bound=Record)


def write_atomically(path: PathLike, data: bytes) -> Path:
    """Replace the file in one step, so that a failed write leaves the old one whole."""
    target = _as_path(path)
    real = Path(os.path.realpath(target))
    draft = real.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        if real.exists() and not real.is_file():
            raise SavedFileError(f"Cannot write {target}: it is not an ordinary file.")
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                draft.chmod(real.stat().st_mode)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise SavedFileError(f"Cannot write {target}: {error.strerror}.") from error
    return target


class _Envelope(msgspec.Struct):
    format: str
    version: int
    content: msgspec.Raw


@dataclass(frozen=True)
class SavedFormat(Generic[Content]):
    """A JSON file of the form {"format": name, "version": n, "content": {...}}."""

    name: str
    version: int
    content_type: type[Content]

    def save(self, path: PathLike, content: Content) -> Path:
        envelope = _Envelope(self.name, self.version, msgspec.Raw(msgspec.json.encode(content)))
        return write_atomically(path, msgspec.json.encode(envelope) + b"\n")

    def load(self, path: PathLike) -> Content:
        data = _read(_as_path(path))
        try:
            # Editors and shells on Windows save JSON again with a byte-order mark, or as UTF-16.
            text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
            envelope = msgspec.json.decode(text, type=_Envelope)
            self._check(envelope, path)
            return msgspec.json.decode(envelope.content, type=self.content_type)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise SavedFileError(
                f"{path} is damaged, or is not a saved {self.name} file: {error}."
            ) from error

    def _check(self, envelope: _Envelope, path: PathLike) -> None:
        if envelope.format != self.name:
            raise SavedFileError(f"{path} holds {envelope.format!r}, not {self.name!r}.")
        if envelope.version > self.version:
            raise SavedFileError(
                f"{path} was saved by a newer release (format version {envelope.version}; this "
                f"release reads up to {self.version}). Upgrade algebench-widgets to open it."
            )
        if envelope.version < 1:
            raise SavedFileError(f"{path} is damaged: there is no version {envelope.version}.")


def _as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise SavedFileError(f"{path!r:.60} is not the path of a file.")
    return Path(os.path.expanduser(path))


def _read(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_SAVED_BYTES:
            raise SavedFileError(f"{path} is larger than {MAX_SAVED_BYTES // 10**6} MB.")
        return path.read_bytes()
    except OSError as error:
        raise SavedFileError(f"Cannot read {path}: {error.strerror}.") from error
