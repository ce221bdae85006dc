"""What the teacher says the lesson is about."""

import re
from collections.abc import Mapping

from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.records import Record

MAX_CONTEXT_CHARACTERS = 20_000

_KEYS = ("lesson", "scene", "proof", "step", "domain")
_PHYSICAL = re.compile(
    r"\b(physic|mechanic|kinematic|(thermo|aero|electro|hydro)dynamic|projectile|ballistic|"
    r"oscillator|pendul|rocket|orbit|atmospher|aerospace|astro|circuit|electr|optics|acoustic|"
    r"quantum|relativity|radioactiv|nuclear|black.?body|chemi|kinetic|enzyme|pharma|biolog|"
    r"ecolog|population|epidemi|engineering|econom|financ|fluid|gravit|free.fall|capacitor|"
    r"thrown|damp(ed|ing)|spring\b|wavelength|radiation|velocit|half.life|bacteri|cooling|"
    r"(over|against|of|is|is the) time\b)",
    re.IGNORECASE,
)
# Letters that stand for a time, a length, a speed, an amount or a rate wherever science uses them.
_NEVER_NEGATIVE = frozenset(
    "t r v h m n d f p q C L M N P Q R S T V tau rho lambda nu omega time".split()  # noqa: SIM905
)


class Context(Record, frozen=True):
    """Free `text`, or the place of the formula in a course."""

    text: str = ""
    lesson: str = ""
    scene: str = ""
    proof: str = ""
    step: str = ""
    domain: str = ""

    @classmethod
    def of(cls, context: object) -> "Context":
        """Read `context=`: nothing, text, or a mapping."""
        if context is None:
            return cls()
        if isinstance(context, cls):
            return context
        if isinstance(context, str):
            read = cls(text=context)
        elif isinstance(context, Mapping):
            for key in context:
                if key not in _KEYS:
                    raise UnknownNameError.among("context key", key, _KEYS)
            read = cls(**{key: str(part) for key, part in context.items() if part is not None})
        else:
            raise InputError(
                f"context must be text, or a mapping with the keys {', '.join(_KEYS)}; "
                f"got {type(context).__name__}."
            )
        if len(str(read)) > MAX_CONTEXT_CHARACTERS:
            raise InputError(f"context is longer than {MAX_CONTEXT_CHARACTERS:,} characters.")
        return read

    def __str__(self) -> str:
        parts = [f"{key}: {getattr(self, key)}" for key in _KEYS if getattr(self, key)]
        return "\n".join(filter(None, [self.text, *parts]))

    @property
    def is_physical(self) -> bool:
        return bool(_PHYSICAL.search(self.domain or str(self)))

    def starts_at_zero(self, variable: str, *, has_unit: bool = False) -> bool:
        """Whether it is physical, or has units, and `variable` is a time or the like."""
        return (self.is_physical or has_unit) and variable.split("_")[0] in _NEVER_NEGATIVE
