"""Atomic writes, and the versioned envelope that every saved format shares."""

import json
import os
import secrets
import stat
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from algebench_widgets.errors import OtherFormatError, SavedFileError
from algebench_widgets.records import Record

MAX_SAVED_BYTES = 100_000_000
# Endings that promise a kind of file.
_KNOWN_SUFFIXES = {".csv", ".html", ".ipynb", ".jpeg", ".jpg", ".json", ".pdf", ".png", ".svg"}

PathLike = str | os.PathLike[str]
Content = TypeVar("Content", bound=Record)
# Takes the content of one version, as plain JSON data, to the next.
Migration = Callable[[Any], Any]


def write_atomically(path: PathLike, data: bytes) -> Path:
    """Replace the file in one step, so that a failed write leaves the old one whole."""
    target = as_path(path)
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
            if draft.exists():
                # It may have taken on a read-only mode, and Windows deletes no such file.
                draft.chmod(stat.S_IWRITE)
                draft.unlink()
    except OSError as error:
        raise SavedFileError(f"Cannot write {target}: {error.strerror}.") from error
    return target


def warn_if_misnamed(path: Path, suffix: str, advice: str, stacklevel: int) -> None:
    """Warn if a file that has been written in the format of `suffix` is named as another."""
    given = path.suffix.lower()
    if given in _KNOWN_SUFFIXES and given != suffix:
        message = f"{path.name} holds {suffix[1:].upper()}, not {given[1:].upper()}. {advice}"
        warnings.warn(message, stacklevel=stacklevel + 1)


class _Envelope(msgspec.Struct):
    format: str
    version: int
    content: Any


@dataclass(frozen=True)
class SavedFormat(Generic[Content]):
    """A JSON file of the form {"format": name, "version": n, "content": {...}}.

    The first of `migrations` takes version 1 to 2, and so on. Adding one raises the version.
    """

    name: str
    content_type: type[Content]
    migrations: tuple[Migration, ...] = ()

    @property
    def version(self) -> int:
        return 1 + len(self.migrations)

    def save(self, path: PathLike, content: Content) -> Path:
        data = msgspec.json.encode(_Envelope(self.name, self.version, content)) + b"\n"
        if len(data) > MAX_SAVED_BYTES:
            raise SavedFileError(
                f"Cannot write {as_path(path)}: it would be larger than "
                f"{MAX_SAVED_BYTES // 10**6} MB, which is the most that load() opens."
            )
        written = write_atomically(path, data)
        advice = "save() writes a file for load(). Use to_html() for a page, or to_figure()."
        warn_if_misnamed(written, ".json", advice, stacklevel=4)
        return written

    def load(self, path: PathLike) -> Content:
        return self.read(read_bytes(path, MAX_SAVED_BYTES), path)

    def read(self, data: bytes, path: PathLike) -> Content:
        """`path` only names the file in an error."""
        try:
            envelope = msgspec.json.decode(data.decode(json.detect_encoding(data)), type=_Envelope)
            self._check(envelope, path)
            content = envelope.content
            for migrate in self.migrations[envelope.version - 1 :]:
                content = migrate(content)
            return msgspec.convert(content, self.content_type)
        except SavedFileError:
            raise
        # A migration meets damage before any type is checked, and fails in any of these ways.
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise SavedFileError(
                f"{path} is damaged, or is not a saved {self.name} file: {error}."
            ) from error

    def _check(self, envelope: _Envelope, path: PathLike) -> None:
        if envelope.format != self.name:
            raise OtherFormatError(f"{path} holds {envelope.format!r:.60}, not {self.name!r}.")
        if envelope.version > self.version:
            raise SavedFileError(
                f"{path} was saved by a newer release (format version {envelope.version}; this "
                f"release reads up to {self.version}). Upgrade algebench-widgets to open it."
            )
        if envelope.version < 1:
            raise SavedFileError(f"{path} is damaged: there is no version {envelope.version}.")


def as_path(path: PathLike) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise SavedFileError(f"{path!r:.60} is not the path of a file.")
    return Path(os.path.expanduser(path))


def read_bytes(path: PathLike, most: int) -> bytes:
    path = as_path(path)
    try:
        if path.stat().st_size > most:
            raise SavedFileError(f"{path} is larger than {most // 10**6} MB.")
        return path.read_bytes()
    except OSError as error:
        raise SavedFileError(f"Cannot read {path}: {error.strerror}.") from error
