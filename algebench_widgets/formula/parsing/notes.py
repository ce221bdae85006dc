"""Notes on letters that may not mean what the writer thinks: i, e, E and units."""

import re
from collections.abc import Collection

from algebench_widgets.formula.build import E, is_a
from algebench_widgets.formula.lexing.repair import plain_characters
from algebench_widgets.formula.tree import Apply, Node, Symbol
from algebench_widgets.formula.walk import bottom_up, symbols_of

# After a number. A lone m, s or N is far more often a symbol, so it counts only in a quotient.
_UNIT = re.compile(
    r"[\d²](?:\s|\\[ ,;])*("
    r"(?:[kcm]?m|ft|mi|rad|k?g|k?[JNWV]|L|mol)\s*/\s*(?:s|sec|h|hr|min|[kc]?m|kg|K|mol|L)"
    r"|(?<=\s)(?:kg|[kcmn]m|[kMG]?Hz|[kM]?Pa|[kM]?eV|k[JNWV]|mol|rad|ft|mph|sec|ms)"
    r")(?![A-Za-z_])"
)


def notes_on_units(source: str, names: tuple[str, ...], declared: Collection[str]) -> list[str]:
    notes = []
    for found in _UNIT.finditer(plain_characters(source)):
        words = re.findall("[A-Za-z]+", found[1])
        parts = (part for word in words for part in ([word] if word in names else word))
        sliders = [part for part in dict.fromkeys(parts) if part in names]
        if not set(sliders) <= set(declared):
            *others, last = sliders
            read = (
                f"{', '.join(others)} and {last} are read as sliders"
                if others
                else f"{last} is read as a slider"
            )
            notes.append(
                f"{found[1]} looks like a unit, but {read}. Leave units out of the formula."
            )
    return notes


def notes_on_letters(tree: Node, names: tuple[str, ...]) -> list[str]:
    notes = []
    operations = [part for part in bottom_up(tree) if isinstance(part, Apply)]
    if "i" in names:
        notes.append("i is read as an ordinary real parameter, not as √−1.")
    # After a, b, c and d, an e that is added may be the next coefficient.
    suspect = ("mul", "div", "add") if "d" in names else ("mul", "div")
    if any(E in part.arguments for part in operations if part.operation in suspect):
        notes.append("e is read as Euler's number. For a parameter, use another name, such as e_0.")
    if any(
        is_a(part, "pow") and part.arguments[0] == Symbol("E") and symbols_of(part.arguments[1])
        for part in operations
    ):
        notes.append("E is read as a parameter. For Euler's number, write e.")
    return notes
