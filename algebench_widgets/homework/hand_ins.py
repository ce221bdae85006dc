"""Collect what students hand in: files, folders, a platform's zip, and pasted codes."""

import base64
import binascii
import html
import io
import json
import os
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from algebench_widgets.errors import InputError, OtherFormatError, SavedFileError
from algebench_widgets.files import SavedFormat, as_path
from algebench_widgets.homework.students import hash_of, read_student, student_key
from algebench_widgets.saved.hand_ins import Signed

MAX_FILE_BYTES = 1_000_000
MAX_FILES = 20_000
MAX_TOTAL_BYTES = 200_000_000
MAX_ZIP_BYTES = 500_000_000
_MAX_LISTING_BYTES = 500 * MAX_FILES

# js/handin/HandIn.tsx writes it: the file in base64, and its hash.
CODE_START = "ALGEBENCH:"
_CODE = re.compile(rf"{CODE_START}(?:([A-Za-z0-9+/=]+):(\d+):)?")

Fault = Literal["damaged", "duplicate", "foreign"]


S = TypeVar("S", bound=Signed)


@dataclass
class Pile(Generic[S]):
    """The hand-ins that count, each with its file's name, and the files that do not."""

    accepted: list[tuple[str, S]] = field(default_factory=list)
    # How many each student made, by `student_key`.
    counts: Counter[str] = field(default_factory=Counter)
    rejected: list[dict[str, str]] = field(default_factory=list)

    def reject(self, file: str, fault: Fault, reason: str) -> None:
        self.rejected.append({"file": file, "fault": fault, "reason": reason})


@dataclass(frozen=True)
class _File:
    name: str
    size: int
    read: Callable[[], bytes]


def collect(
    sources: object, saved: SavedFormat[S], check: Callable[[S], object] = lambda _: None
) -> Pile[S]:
    """Each student's latest counts. `check` raises OtherFormatError or InputError to refuse one."""
    pile, found = Pile[S](), list[tuple[str, S]]()
    for name, data in _all_contents(sources, pile):
        try:
            hand_in = saved.read(data, "It")
            read_student(hand_in.student)
            check(hand_in)
        except InputError as error:
            is_foreign = isinstance(error, OtherFormatError)
            pile.reject(name, "foreign" if is_foreign else "damaged", f"{error!s:.300}")
        else:
            found.append((name, hand_in))
        if len(found) > MAX_FILES:
            raise InputError(f"There are more than {MAX_FILES:,} hand-ins. Give fewer at a time.")
    latest: dict[tuple[str, str], tuple[str, S]] = {}
    for name, hand_in in sorted(found, key=lambda each: each[1].time, reverse=True):
        key = (student_key(hand_in.student), hand_in.fingerprint)
        pile.counts[key[0]] += 1
        if key in latest:
            reason = f"{hand_in.student!r} also handed in {latest[key][0]}, which counts."
            pile.reject(name, "duplicate", reason)
        latest.setdefault(key, (name, hand_in))
    pile.accepted = [latest[key] for key in sorted(latest)]
    return pile


def _all_contents(sources: object, pile: Pile[S]) -> Iterator[tuple[str, bytes]]:
    with ExitStack() as stack:
        for file in _within_limits(_files(sources, pile, stack)):
            yield from ((file.name, data) for data in _contents(file, pile))


def _within_limits(files: Iterable[_File]) -> list[_File]:
    listed = list(islice(files, MAX_FILES + 1))
    if len(listed) > MAX_FILES:
        raise InputError(f"There are more than {MAX_FILES:,} files. Give fewer at a time.")
    if sum(file.size for file in listed if file.size <= MAX_FILE_BYTES) > MAX_TOTAL_BYTES:
        raise InputError(f"The files come to more than {MAX_TOTAL_BYTES // 10**6} MB.")
    return listed


def _files(sources: object, pile: Pile[S], stack: ExitStack) -> Iterator[_File]:
    listed: Iterable[Any] = (
        sources if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]
    )
    for number, source in enumerate(listed, 1):
        if isinstance(source, str) and CODE_START in source:
            yield _File(f"code {number}", len(source), partial(source.encode, errors="replace"))
            continue
        root = as_path(source)
        if not os.path.exists(root):
            raise SavedFileError(f"There is no file or folder {source!s:.200}.")
        for path in _walked(root) if root.is_dir() else [root]:
            name = path.relative_to(root).as_posix() if root.is_dir() else path.name
            if not path.is_file():
                pile.reject(name, "foreign", "It is not an ordinary file.")
            elif path.suffix.lower() == ".zip":
                yield from _unzipped(path, name, pile, stack)
            else:
                yield _File(name, path.stat().st_size, path.read_bytes)


def _walked(root: Path) -> Iterator[Path]:
    for folder, inner, names in os.walk(root):
        inner[:] = sorted(name for name in inner if not _is_litter(name))
        yield from (Path(folder, name) for name in sorted(names) if not _is_litter(name))


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


class _ModestReads(io.FileIO):
    """zipfile reads a zip's whole list of files at once, and takes minutes over a huge one."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _MAX_LISTING_BYTES:
            raise InputError(f"{self.name} lists more than {MAX_FILES:,} files.")
        return super().read(size)


def _unzipped(path: Path, name: str, pile: Pile[S], stack: ExitStack) -> Iterator[_File]:
    """Nothing is written to disk, and a zip inside a zip stays shut."""
    if path.stat().st_size > MAX_ZIP_BYTES:
        raise InputError(f"{name} is larger than {MAX_ZIP_BYTES // 10**6} MB. Unpack it first.")
    try:
        archive = zipfile.ZipFile(stack.enter_context(_ModestReads(path)))
    except InputError:
        raise
    except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile) as error:
        pile.reject(name, "damaged", f"It cannot be opened: {error}.")
        return

    def read(member: zipfile.ZipInfo) -> bytes:
        # zipfile puts no bound on what it unpacks by the other methods.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("it is packed in an unusual way")
        with archive.open(member) as file:
            return file.read(MAX_FILE_BYTES)

    for member in archive.infolist():
        parts = [part for part in member.filename.split("/") if part not in (".", "..")]
        if not member.is_dir() and not any(map(_is_litter, parts)):
            yield _File(f"{name}/{member.filename}", member.file_size, partial(read, member))


def _contents(file: _File, pile: Pile[S]) -> Iterator[bytes]:
    """The file itself, or else each code that was pasted into it."""
    if file.size > MAX_FILE_BYTES:
        pile.reject(file.name, "foreign", f"It is larger than {MAX_FILE_BYTES // 10**6} MB.")
        return
    try:
        data = file.read()
    except (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        pile.reject(file.name, "damaged", f"It cannot be read: {error}.")
        return
    text = data.decode(json.detect_encoding(data), errors="replace")
    # A platform wraps pasted text in HTML, and a mail program breaks its lines.
    codes = _CODE.findall(re.sub(r"[\s\u200b]", "", html.unescape(re.sub(r"<[^<>]*>", "", text))))
    if not text.strip() or (text.lstrip().startswith("{") and "algebench-" in text):
        yield data
    elif not codes:
        pile.reject(file.name, "foreign", "It is no hand-in, and holds no code.")
    else:
        decoded = [_decoded(body, checksum) for body, checksum in dict.fromkeys(codes)]
        if not all(decoded):
            pile.reject(file.name, "damaged", "A code in it is cut short or altered.")
        yield from filter(None, decoded)


def _decoded(body: str, checksum: str) -> bytes | None:
    try:
        return base64.b64decode(body) if checksum == str(hash_of(body)) else None
    except binascii.Error:
        return None
