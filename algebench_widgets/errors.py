"""The errors that users meet."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Something that was passed in cannot be used. The message names the cause."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback through our internals.
        return [f"InputError: {self}"]


class UnknownNameError(InputError):
    """A keyword, parameter or variable that does not exist, with the nearest one that does."""

    @classmethod
    def among(cls, what: str, name: object, known: Iterable[str]) -> "UnknownNameError":
        choices = sorted(known)
        nearest = get_close_matches(str(name), choices, n=1)
        if nearest:
            advice = f"Did you mean {nearest[0]!r}?"
        elif choices:
            advice = f"Choose from: {', '.join(choices)}."
        else:
            advice = "There are none to choose from."
        return cls(f"Unknown {what} {name!r}. {advice}")


class SavedFileError(InputError):
    """A file cannot be written, or a saved one is missing, damaged or from a newer release."""


class OtherFormatError(SavedFileError):
    """A file may be whole, but is not of the sort that was asked for."""


class MissingExtraError(ImportError):
    """A feature needs an optional extra that is not installed."""

    @classmethod
    def needed_for(cls, feature: str, extra: str) -> "MissingExtraError":
        return cls(
            f"{feature} needs the {extra!r} extra. "
            f'In the algebench-widgets folder, run: pip install ".[{extra}]"'
        )
