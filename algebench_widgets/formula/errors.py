"""The error for a formula that cannot be read."""

from algebench_widgets.errors import InputError

_CONTEXT = 36  # characters quoted on each side of the caret


class FormulaError(InputError):
    """A formula is malformed, ambiguous or past a limit.

    `cause` is one sentence, and `source[start:end]` is the place. `start` is None
    where the fault has no single place. `excerpt` quotes the place over a caret.
    """

    def __init__(
        self, cause: str, source: str = "", start: int | None = None, end: int | None = None
    ) -> None:
        super().__init__(cause, source, start, end)
        self.cause = cause
        self.source = source
        self.start = start
        self.end = end if end is not None or start is None else start + 1

    @property
    def excerpt(self) -> str:
        if self.start is None or self.end is None:
            return ""
        first, last = max(0, self.start - _CONTEXT), self.start + _CONTEXT
        lead = "…" if first else ""
        quoted = "".join(c if c.isprintable() else " " for c in self.source[first:last])
        tail = "…" if last < len(self.source) else ""
        indent = " " * (len(lead) + self.start - first)
        carets = "^" * max(1, min(self.end, last) - self.start)
        return f"{lead}{quoted}{tail}\n{indent}{carets}"

    def __str__(self) -> str:
        return "\n    ".join([self.cause, *self.excerpt.splitlines()])
