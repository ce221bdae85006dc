"""Scan LaTeX commands, and subscripts."""

import re
from difflib import get_close_matches

from algebench_widgets.formula.lexing.identifiers import letter, unknown_function
from algebench_widgets.formula.lexing.scanner import (
    Handler,
    Match,
    Scanner,
    marking,
    refusing,
    skip,
)
from algebench_widgets.formula.lexing.tokens import COMMANDS
from algebench_widgets.formula.lexing.words import SUBSCRIPT_WORDS
from algebench_widgets.formula.validate import NAME
from algebench_widgets.formula.vocabulary import (
    ACCENTS,
    BRACKETLESS,
    GREEK,
    LETTER_NAMES,
    LETTER_VARIANTS,
    PROSE,
    REFUSALS,
    function_named,
)

_FONT = (
    r"(?:text(?:rm|it|bf|normal)?|math(?:rm|it|bf|sf|cal|normal|scr)|operatorname\*?"
    r"|mbox|bm|boldsymbol)"
)
_LAYOUT = r"(?:equation|align|aligned|gather|displaymath|math|split|multline|eqnarray)\*?"
_INVISIBLE = (
    r"[\s~$]+|\\[,;:!> ()]|\\(?:q?quad|(?:display|text|script)style|(?:no)?limits|nonumber|notag"
    r"|(?:thin|en|med)?space|rm|it|bf|boxed|mathop|[bB]igg?[lrm]?)(?![A-Za-z])"
    rf"|\\(?:label|tag|hspace|phantom|color)\*?\{{[^{{}}]*\}}|\\(?:begin|end)\{{{_LAYOUT}\}}"
    r"|(?<=[\s+=-])\{\}"
)
# Wikipedia wraps these in braces that group nothing: {\bigl (}, {\text{if }}, {\bar {n}}_i.
_SIZED_BRACKET = r"\\[bB]igg?[lrm]?\s*(?:[()\[\]|/]|\\[{}|]|\\[lr][a-zV]+)"
_WORD = r"\\(?:text|mbox)\{[\s,]*(?:if|for|when|where|otherwise|else|elsewhere|and|or)[\s,.]*\}"
_ACCENTED = rf"\\(?:{'|'.join(ACCENTS)})\s*\{{[^{{}}]*\}}(?=\s*\}}\s*_)"
_IDLE_BRACES = rf"(?<!\^)\{{\s*({_SIZED_BRACKET}|{_WORD}|{_ACCENTED})\s*\}}"
_ARRAY = r"\{(?:array|matrix|aligned)\}"
_SUBSCRIPT = (
    rf"\s*(?:(?:\\{_FONT}\s*)?\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}|\(\w+\)|\\[A-Za-z]+|\d+"
    r"|(?P<letters>[A-Za-z]+)\d*|[^\W\d_]|∞)"
)
_SUBSCRIPT_SPELLINGS = {**LETTER_VARIANTS, "∞": "inf", "infty": "inf", "1/2": "half"}
_COMMAND_VARIANTS = {
    **LETTER_VARIANTS,
    "overline": "bar",
    "widehat": "hat",
    "widetilde": "tilde",
    "neg": "not",
    "lnot": "not",
}
_UNITS = re.compile(r"(?:[kcmn]?[mgsNJWVA]|[kM]?(?:Hz|Pa|eV)|K|mol|rad|ft)(?:\s*/.*)?")


def _command(scanner: Scanner, match: Match) -> None:
    word = _COMMAND_VARIANTS.get(match[1], match[1])
    if word in COMMANDS:
        scanner.emit("mark", COMMANDS[word])
    elif word in LETTER_NAMES:
        letter(scanner, word)
    elif word in ACCENTS:
        scanner.emit("accent", word)
    elif name := function_named(word):
        scanner.emit("function", name)
    elif word in REFUSALS:
        scanner.fail(REFUSALS[word])
    else:
        known = sorted([*COMMANDS, *LETTER_NAMES, *BRACKETLESS])
        nearest = get_close_matches(word, known, n=1, cutoff=0.7)
        advice = f" Did you mean \\{nearest[0]}?" if nearest else ""
        scanner.fail(f"Unknown LaTeX command \\{word}.{advice}")


def _styled(scanner: Scanner, match: Match) -> None:
    r"""\text{...}, \mathrm{...}, \operatorname{...} and their kin."""
    font = match[1]
    content = re.sub(r"\\[ ,;]|~", " ", match[2].replace("\\_", "_")).strip()
    keyword = scanner.keyword(content.lower().strip(" ,.")) if content[1:].islower() else None
    if font == "mathit" and NAME.fullmatch(content):
        scanner.emit("name", content)
    elif keyword and not (keyword == "mod" and scanner.at_argument_list()):
        scanner.emit("mark", keyword)
    elif name := function_named(content):
        scanner.emit("function", name)
    elif font.startswith("operatorname"):
        unknown_function(scanner, content)
    elif scanner.follows("number") and font in ("text", "mathrm") and _UNITS.fullmatch(content):
        scanner.fail("Leave the units out of the formula.")
    elif re.fullmatch("(?!d.$|pi$)[A-Za-z]{2,}", content):
        scanner.emit("name", content)
    elif font.startswith("text") and re.search(r"[A-Za-z]{2} +[A-Za-z]{2}", content):
        scanner.fail(PROSE)
    else:
        scanner.emit_all(content)


def _subscript(scanner: Scanner, _: Match) -> None:
    takes_expression = scanner.follows("function", "log") or scanner.follows("mark", "sum", "prod")
    if takes_expression or scanner.ahead(r"\s*\{\s*\w\s*="):  # \sum^{3}_{k=0}
        scanner.emit("mark", "_")
        return
    found = scanner.ahead(_SUBSCRIPT)
    if not found or not scanner.tokens:
        scanner.fail("A subscript needs a letter before the _, and letters or digits after it.")
    letters = found["letters"] or ""
    scanner.end = found.end()
    if len(letters) > 1 and _lowers_one_letter(scanner, letters):
        scanner.end = found.start("letters") + 1
    elif len(letters) > 1 and not _is_word(letters):
        # Someone who never writes * has probably left it out here too: a_nx^n, C_pT.
        if re.fullmatch("[a-z][xtA-Z]", letters) and "*" not in scanner.text:
            scanner.end = found.start("letters") + 1
        lowered = scanner.text[found.start("letters") : scanner.end]
        scanner.note(f"In _{letters}, the subscript is read as {lowered}.")
    text = re.sub(rf"\\{_FONT}|\\rm|[{{}}()\\,\s]", "", scanner.text[found.start() : scanner.end])
    text = "".join(GREEK.get(character, character) for character in text)
    text = _SUBSCRIPT_SPELLINGS.get(text, text)
    if not re.fullmatch("[A-Za-z0-9]+", text):
        scanner.fail("A subscript can hold only letters and digits.")
    scanner.emit("subscript", text)


def _lowers_one_letter(scanner: Scanner, letters: str) -> bool:
    """LaTeX lowers one letter, so k_BT is k_B T; Python's v_max is one name."""
    if letters in ("BT", "ec") or re.match(r".(?:sin|cos|tan|exp|sqrt|ln|log)", letters):
        return True
    if letters[1:] == "e" and scanner.ahead(r"\^\s*[{(-]"):
        return True
    return "\\" in scanner.text and not _is_word(letters)


def _is_word(letters: str) -> bool:
    return letters in SUBSCRIPT_WORDS or (len(letters) > 2 and letters.islower())


def _fence(scanner: Scanner, match: Match) -> None:
    if match[2]:
        scanner.emit("mark", f"\\{match[1]}|")
    elif not scanner.ahead(r"\s*(?:[()\[\]{}⌊⌋⌈⌉]|\\[{}lr])"):
        scanner.fail(f"\\{match[1]} needs a bracket after it.")


def _polygamma(scanner: Scanner, match: Match) -> None:
    scanner.emit("function", "polygamma")
    scanner.emit("mark", "_")
    scanner.emit("number", match[1])


def _lambert(scanner: Scanner, match: Match) -> None:
    scanner.emit("function", "lambertw_lower" if match[1] else "lambertw")


RULES: list[tuple[str, Handler]] = [
    (rf"(?:\\left\s*)?\\\{{\s*\\begin{_ARRAY}(?:\{{[lcr ]*\}})?", marking("\\begin")),
    (r"\\begin\s*\{d?cases\*?\}", marking("\\begin")),
    (rf"\\end{_ARRAY}\s*\\right\s*\.|\\end\s*\{{d?cases\*?\}}", marking("\\end")),
    (r"\\\\\s*\[[\d.]+\s*(?:pt|mm|ex|em)\]", marking("\\\\")),
    (_IDLE_BRACES, lambda scanner, match: scanner.emit_all(match[1])),
    (_INVISIBLE, skip),
    (
        r"\\(?:begin|end)(?![a-z])(?:\{\w*\*?\})?",
        refusing("Only the cases environment describes a function."),
    ),
    (r"\^\s*(?:\\circ|\{\s*\\circ\s*\})", marking("°")),
    (r"(?a)\\psi\^\{\((\d+)\)\}", _polygamma),
    (r"\\operatorname\{W\}(_\{-1\})?", _lambert),
    (r"\\(left|right)(?![A-Za-z])(\s*(?:\\?\||\\[lr]?[vV]ert))?", _fence),
    (rf"\\({_FONT})\s*\{{([^{{}}]*)\}}", _styled),
    (rf"\\{_FONT}(?![A-Za-z])", skip),
    (r"\\([A-Za-z]+)", _command),
    (r"_(?=[\],].*:?=)", skip),  # Wolfram's f[x_] := ...
    ("_", _subscript),
]
