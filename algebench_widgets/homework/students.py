"""Who a student is, and which variant that gives them. js/handin/students.ts is its twin.

Pages that are already out rely on every rule here. tests/homework/student_cases.json holds them.
"""

import unicodedata
from numbers import Integral

from algebench_widgets.errors import InputError

MAX_ID = 200
_WORD = 0xFFFFFFFF


def read_student(student: object) -> str:
    """A name or id as text. Raises InputError for one that could not be told from another."""
    if isinstance(student, bool) or not isinstance(student, str | Integral):
        raise InputError(f"A student is a name or an id, not {student!r:.40}.")
    text = " ".join(str(student).split())
    if len(text) > MAX_ID:
        raise InputError(f"A student's name or id may have at most {MAX_ID} characters.")
    if not student_key(text):
        raise InputError("A student's name or id is empty.")
    return text


def student_key(student: str) -> str:
    """What is left of an id without its case and spacing, or the zeros that a spreadsheet drops.

    >>> student_key(" Ada  LOVELACE "), student_key("00123")
    ('adalovelace', '123')
    """
    seen = "".join(
        character
        for character in unicodedata.normalize("NFKC", student)
        if unicodedata.category(character) not in ("Zs", "Zl", "Zp", "Cc", "Cf", "Cs")
    )
    # JavaScript has no casefold. The round trip joins ß with SS, and the Turkish i's with i.
    key = unicodedata.normalize("NFKC", seen.lower().upper().lower().replace("i\u0307", "i"))
    return key.lstrip("0") or key[:1] if key.isascii() and key.isdigit() else key


def hash_of(text: str) -> int:
    """FNV-1a, then MurmurHash3's mixing. A page on plain http has no SHA-256."""
    state = 0x811C9DC5
    for byte in text.encode():
        state = (state ^ byte) * 0x01000193 & _WORD
    for shift, factor in ((16, 0x85EBCA6B), (13, 0xC2B2AE35), (16, 1)):
        state = (state ^ state >> shift) * factor & _WORD
    return state


def variant_index(seed: str, student: str, item: int, count: int) -> int:
    return hash_of(f"{seed}\n{item}\n{student_key(student)}") % count


def roster_mark(seed: str, student: str) -> int:
    """Lets a page tell a mistyped id, without holding the class list as text."""
    return hash_of(f"{seed}\nroster\n{student_key(student)}")
