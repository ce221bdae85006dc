"""Cut a stream of bytes into UTF-8 lines, however the stream is chunked."""

import codecs
import json

MAX_LINE_BYTES = 256 * 2**20

Line = bytearray | memoryview

_BYTES_TO_TELL_THE_ENCODING = 4
_LINE_FEED = ord("\n")


class LineSplitter:
    """Gives each finished line, or None for one past MAX_LINE_BYTES, and holds the rest."""

    def __init__(self) -> None:
        self.unfinished: bytearray | None = bytearray()
        self._head: bytes | None = b""
        self._decoder: codecs.IncrementalDecoder | None = None

    def feed(self, chunk: bytes) -> list[Line | None]:
        data = self._as_utf8(chunk)
        view, find = memoryview(data), data.find
        lines: list[Line | None] = []
        start = find(_LINE_FEED) + 1
        if start:
            self._hold(view[: start - 1])
            lines.append(self.unfinished)
            self.unfinished = bytearray()
            while (end := find(_LINE_FEED, start)) >= 0:
                lines.append(view[start:end] if end - start <= MAX_LINE_BYTES else None)
                start = end + 1
        self._hold(view[start:])
        return lines

    def _hold(self, part: memoryview) -> None:
        if self.unfinished is None or len(self.unfinished) + len(part) > MAX_LINE_BYTES:
            self.unfinished = None
        else:
            self.unfinished += part

    def _as_utf8(self, chunk: bytes) -> bytes:
        if self._head is not None:
            chunk = self._head + chunk
            if len(chunk) < _BYTES_TO_TELL_THE_ENCODING:
                self._head = chunk
                return b""
            self._head = None
            # Only a byte order mark is trusted: a damaged UTF-8 file may start with NUL bytes.
            if (encoding := json.detect_encoding(chunk)) in ("utf-8-sig", "utf-16", "utf-32"):
                self._decoder = codecs.getincrementaldecoder(encoding)("replace")
        return self._decoder.decode(chunk).encode() if self._decoder else chunk
