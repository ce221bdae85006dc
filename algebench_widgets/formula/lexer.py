"""Cut plain text, Unicode and LaTeX into the same tokens."""

import re
import unicodedata
from collections.abc import Callable
from difflib import get_close_matches
from typing import NoReturn

from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.repair import plain_characters
from algebench_widgets.formula.tokens import COMMANDS, KEYWORDS, MARKS, Kind, Token
from algebench_widgets.formula.validate import NAME
from algebench_widgets.formula.vocabulary import (
    ACCENTS,
    ALIASES,
    BRACKETLESS,
    FUNCTIONS,
    GREEK,
    LETTER_NAMES,
    LETTER_VARIANTS,
    REFUSALS,
    function_named,
)
from algebench_widgets.formula.words import SUBSCRIPT_WORDS, split_word

_FONT = r"(?:text(?:rm|it|bf|normal)?|math(?:rm|it|bf|sf|cal|normal|scr)|operatorname\*?|mbox|bm|boldsymbol)"
_LAYOUT = r"(?:equation|align|aligned|gather|displaymath|math|split|multline|eqnarray)\*?"
_SPACE = (
    r"[\s~]+|\\[,;:!> ]|\\(?:q?quad|(?:display|text|script)style|(?:no)?limits|nonumber|notag"
    r"|(?:thin|en|med)?space|rm|it|bf|boxed|mathop|[bB]igg?[lrm]?)(?![A-Za-z])"
    rf"|\\(?:label|tag|hspace|phantom|color)\*?\{{[^{{}}]*\}}|\\(?:begin|end)\{{{_LAYOUT}\}}"
    r"|\{\s*\}(?!\s*\{)(?<=[\s+=-]\{\})"
)
_WRAPPER = re.compile(
    r"\s*(\$\$?|\\\[|\\\(|`+|<math>)(.*?)(\$\$?|\\\]|\\\)|`+|</math>)[\s.,;]*", re.S
)
_OPENS_CALL = re.compile(r"\s*(?:\\[,!]\s*)?(?:\\left\s*)?[(\[]")
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱᵃᵇᶜᵈᵉᶠᵍʰʲᵏˡᵐᵒᵖʳˢᵗᵘᵛʷˣʸᶻ"
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉ₐₑₒₓₕₖₗₘₙₚₛₜᵢᵣᵤᵥⱼ"
_ROOTS = {"√": "sqrt", "∛": "cbrt"}
_COMBINING = {
    "\u0307": "dot",
    "\u0308": "ddot",
    "\u0302": "hat",
    "\u0304": "bar",
    "\u0303": "tilde",
}
_ACCENT_VARIANTS = {"overline": "bar", "widehat": "hat", "widetilde": "tilde"}
_UNITS = re.compile(r"(?:[kcmn]?[mgsNJWVA]|[kM]?(?:Hz|Pa|eV)|K|mol|rad|ft)(?:\s*/.*)?")

Match = re.Match[str]


def tokenize(source: str, notes: list[str]) -> list[Token]:
    """The tokens of `source`, ending with an "end" token. Judgement calls go in `notes`."""
    return _Lexer(source, notes).run()


class _Lexer:
    def __init__(self, source: str, notes: list[str]) -> None:
        self.source = source
        self.text = plain_characters(source)
        if wrapped := _WRAPPER.fullmatch(self.text):
            self.text = " " * wrapped.start(2) + wrapped[2]
        self.notes = notes
        self.tokens: list[Token] = []
        self.start = self.end = 0
        self.spaced = False

    def run(self) -> list[Token]:
        while self.end < len(self.text):
            self.start = self.end
            for pattern, handle in _RULES:
                if match := pattern.match(self.text, self.start):
                    self.end = match.end()
                    handle(self, match)
                    break
        self.start = self.end = len(self.text.rstrip())
        self.emit("end", "")
        return self.tokens

    def emit(self, kind: Kind, text: str) -> None:
        self.tokens.append(Token(kind, text, self.start, self.end, self.spaced))
        self.spaced = False

    def emit_all(self, text: str) -> None:
        """Emit the tokens of a plain spelling of what is being read."""
        try:
            tokens = tokenize(text, self.notes)[:-1]
        except FormulaError as error:
            self.fail(error.cause)
        for token in tokens:
            self.emit(token.kind, token.text)

    def fail(self, cause: str) -> NoReturn:
        raise FormulaError(cause, self.source, self.start, self.end)

    def ahead(self, pattern: str) -> Match | None:
        return re.compile(pattern).match(self.text, self.end)

    def follows(self, kind: Kind, *texts: str) -> bool:
        last = self.tokens[-1] if self.tokens else None
        return last is not None and last.kind == kind and (not texts or last.text in texts)

    def space(self, _: Match) -> None:
        self.spaced = True

    def number(self, match: Match) -> None:
        text = re.sub(r"\\,|[_\s]", "", match[0]).lower()
        if "{,}" in text:
            grouped = re.fullmatch(r"[1-9]\d{0,2}(?:\{,\}\d{3})+(?:\.\d+)?", text)
            text = text.replace("{,}", "" if grouped else ".")
            self.notes.append(f"The number with a comma is read as {text}.")
        if self.ahead(r"\.\d") or text.count(".") > 1:
            self.fail("This number has two decimal points.")
        if re.search(r"e[+-]?\d{4}", text):
            self.fail("This number is too large or too small to compute with.")
        self.emit("number", text)

    def letter(self, name: str, *, may_be_function: bool = True) -> None:
        if name == "Gamma" and may_be_function and _OPENS_CALL.match(self.text, self.end):
            self.emit("function", "gamma")
        else:
            self.emit("constant" if name in ("e", "pi") else "name", name)

    def qualified(self, match: Match) -> None:
        module, word = match[1], match[2]
        if word in ("pi", "e", "E", "PI"):
            self.emit("constant", word.lower())
        elif word == "inf":
            self.emit("mark", "∞")
        elif word == "sinc" and module.startswith(("np", "numpy", "scipy")):
            self.emit("function", "normalised_sinc")
        elif name := function_named(word):
            self.emit("function", name)
        else:
            self.unknown_function(word)

    def unknown_function(self, word: str) -> NoReturn:
        if word.lower() in REFUSALS:
            self.fail(REFUSALS[word.lower()])
        nearest = get_close_matches(word.lower(), [*FUNCTIONS, *ALIASES], n=1, cutoff=0.7)
        advice = f"Did you mean {nearest[0]}?" if nearest else "For a product, put * before the (."
        self.fail(f"Unknown function {word}. {advice}")

    def identifier(self, match: Match) -> None:
        """A Python-style name, taken whole if it is a known function or a clear name."""
        whole, word = match[0], match[1]
        is_called = _OPENS_CALL.match(self.text, self.end) is not None
        name = function_named(whole)
        # lt(1 - t) is a product; SymPy's comparisons are capitalised.
        if name and is_called and whole not in ("lt", "le", "gt", "ge", "eq", "ne", "and", "or"):
            if whole != "mod" or not self.follows_operand():
                return self.emit("function", name)
        if re.fullmatch(r"d(\d?)[A-Za-z]+_d[A-Za-z]+\1", whole):
            return self.emit("name", whole)
        if re.fullmatch(r"[a-z]{2,}(?:_[a-z]{3,})+", whole) and self.is_snake_case(word, whole):
            return self.emit("name", whole)
        self.end = match.end(1)
        return self.word(word)

    def follows_operand(self) -> bool:
        return self.follows("number") or self.follows("name") or self.follows("mark", ")", "}")

    def is_snake_case(self, word: str, whole: str) -> bool:
        is_product = len(word) == 2 and whole.endswith(("_max", "_min", "_rms", "_eff"))
        return not is_product and word not in BRACKETLESS and word not in LETTER_NAMES

    def word(self, word: str) -> None:
        word = LETTER_VARIANTS.get(word, word)
        if word in KEYWORDS:
            self.emit("mark", KEYWORDS[word])
        elif word in ("True", "true", "Pi", "PI"):
            self.emit("constant", word.lower())
        elif word.lower() in REFUSALS and word not in ("pm", "mp"):
            self.fail(REFUSALS[word.lower()])
        elif word.lower() == "log" and (base := self.ahead(r"\d+")):
            self.logarithm(base)
        elif word in ("sum", "prod") and self.ahead("_"):
            self.emit("mark", word)
        elif self.is_bare_function(word):
            self.emit("function", function_named(word) or word)
        else:
            self.letters(word)

    def is_bare_function(self, word: str) -> bool:
        if word.lower() in BRACKETLESS or word in ("lg", "tg", "ctg", "sen", "not"):
            return word not in ("lg", "tg") or self.ahead(r"\s+[\w\\]") is not None
        return (
            word.startswith("a")
            and word[1:] in BRACKETLESS
            and bool(self.ahead(r"\s+\w"))
            and (function_named(word) is not None and self.ambiguous_inverse(word))
        )

    def ambiguous_inverse(self, word: str) -> NoReturn:
        self.fail(f"This could be arc{word[1:]} or a times {word[1:]}. Write one of those.")

    def logarithm(self, base: Match) -> None:
        self.end = base.end()
        if not self.ahead(r"\s*(?:\(|\\left)|\s+[A-Za-z\\]"):
            self.fail(f"Write log_{base[0]}(x) for a base, or log({base[0]}x) for an argument.")
        self.notes.append(f"log{base[0]} is read as the logarithm to base {base[0]}.")
        self.emit_all(f"log_{{{base[0]}}}")

    def letters(self, word: str) -> None:
        pieces = split_word(word, before_power=bool(self.ahead(rf"\^|\*\*|[{_SUPERSCRIPTS}]")))
        is_known = pieces[-1] in LETTER_NAMES or pieces[-1].lower() in BRACKETLESS
        is_head = self.ahead(r"\([\w\s,]*\)\s*:?=") is not None and not self.tokens
        if len(word) > 2 and not is_known and self.ahead(r"\(|\[|\\left\("):
            if is_head and word[1:].islower():
                pieces = [word]
            elif word[1:].islower() and (len(pieces) == 1 or word[-1] not in "xt"):
                self.unknown_function(word)
        if pieces == [word] and len(word) > 1 and word not in LETTER_NAMES:
            self.notes.append(f"{word} is read as one name. For a product, put * between letters.")
        elif len(word) > 2 and len(pieces) == len(word) and word.islower():
            self.notes.append(f"{word} is read as the product {'·'.join(word)}.")
        elif word == "cost":
            self.notes.append("cost is read as cos(t).")
        whole_end = self.end
        for piece in pieces:
            self.end = whole_end if len(pieces) == 1 else self.start + len(piece)
            if piece.lower() in BRACKETLESS:
                self.emit("function", function_named(piece) or piece)
            else:
                self.letter(piece)
            self.start = self.end
        self.trailing_digits()

    def trailing_digits(self) -> None:
        """v0 is v₀, but x2 is as likely a square that lost its superscript."""
        last, digits = self.tokens[-1], self.ahead(r"\d+(?![\d.]|\s*\^\s*[{(]?-?[a-z])")
        if (
            not digits
            or last.kind != "name"
            or self.tokens[-2:-1]
            and self.tokens[-2].marks("frac")
        ):
            return
        self.start, self.end = last.start, digits.end()
        name, index = last.text, digits[0]
        has_siblings = re.search(rf"{name}_?\{{?[01](?!\d)", self.text)
        if name in ("x", "t", "y", "r") and index[0] not in "01" and not has_siblings:
            self.fail(f"Write {name}^{index} for a power, or {name}_{index} for a subscript.")
        self.notes.append(f"{name}{index} is read as the symbol {name}_{index}.")
        self.emit("subscript", index)

    def command(self, match: Match) -> None:
        word = LETTER_VARIANTS.get(match[1], match[1])
        word = _ACCENT_VARIANTS.get(word, word)
        if word in COMMANDS:
            self.emit("mark", COMMANDS[word])
        elif word in LETTER_NAMES:
            self.letter(word)
        elif word in ACCENTS:
            self.emit("accent", word)
        elif name := function_named("not" if word in ("neg", "lnot") else word):
            self.emit("function", name)
        elif word in REFUSALS:
            self.fail(REFUSALS[word])
        else:
            known = [*COMMANDS, *LETTER_NAMES, *BRACKETLESS]
            nearest = get_close_matches(word, sorted(known), n=1, cutoff=0.7)
            advice = f" Did you mean \\{nearest[0]}?" if nearest else ""
            self.fail(f"Unknown LaTeX command \\{word}.{advice}")

    def styled(self, match: Match) -> None:
        font, content = match[1], match[2].replace("\\_", "_")
        content = re.sub(r"\\[ ,;]|~", " ", content).strip()
        is_operator = font.startswith("operatorname")
        if font == "mathit" and NAME.fullmatch(content):
            self.emit("name", content)
        elif is_operator and content == "W":
            lower = self.ahead(r"_\{-1\}")
            self.end = lower.end() if lower else self.end
            self.emit("function", "lambertw_lower" if lower else "lambertw")
        elif content.lower().strip(" ,.") in KEYWORDS and not _OPENS_CALL.match(
            self.text, self.end
        ):
            self.emit("mark", KEYWORDS[content.lower().strip(" ,.")])
        elif (
            content in KEYWORDS and not is_operator and (content != "mod" or self.follows_operand())
        ):
            self.emit("mark", KEYWORDS[content])
        elif name := function_named(content):
            self.emit("function", name)
        elif is_operator:
            self.unknown_function(content)
        elif self.follows("number") and font in ("text", "mathrm") and _UNITS.fullmatch(content):
            self.fail("Leave the units out of the formula.")
        elif len(content) > 1 and content.isalpha() and content.isascii() and content[0] != "d":
            self.emit("name", content)
        elif font.startswith("text") and re.search(r"[A-Za-z]{2} +[A-Za-z]{2}", content):
            self.fail("These words are not part of a formula.")
        else:
            self.emit_all(content)

    def subscript(self, _: Match) -> None:
        if self.follows("function", "log") or self.follows("mark", "sum", "prod"):
            return self.emit("mark", "_")
        if self.ahead(r"\s*\{\s*\w\s*="):  # the lower bound of \sum^{n}_{k=0}
            return self.emit("mark", "_")
        found = self.ahead(
            rf"\s*(?:(?:\\{_FONT}\s*)?\{{(?:[^{{}}]|\{{[^{{}}]*\}})*\}}|\(\w+\)|\\[A-Za-z]+|\d+"
            r"|(?P<letters>[A-Za-z]+)\d*|[^\W\d_]|∞)"
        )
        if not found or not self.tokens:
            self.fail("A subscript needs a letter before the _, and letters or digits after it.")
        letters = found["letters"] or ""
        self.end = found.end()
        if len(letters) > 1 and self.takes_one_letter(letters):
            self.end = found.start("letters") + 1
        elif len(letters) == 2 and letters not in SUBSCRIPT_WORDS:
            self.notes.append(f"Both letters of _{letters} are read as the subscript.")
        text = re.sub(rf"\\{_FONT}|\\rm|[{{}}()\\,\s]", "", self.text[found.start() : self.end])
        text = "".join(GREEK.get(character, character) for character in text)
        text = LETTER_VARIANTS.get(text, text).replace("∞", "inf").replace("infty", "inf")
        text = "half" if text == "1/2" else text
        if not re.fullmatch("[A-Za-z0-9]+", text):
            self.fail("A subscript can hold only letters and digits.")
        return self.emit("subscript", text)

    def takes_one_letter(self, letters: str) -> bool:
        """LaTeX lowers one letter, so k_BT is k_B T; Python's v_max is one name."""
        if letters in ("BT", "ec") or re.match(r".(?:a?sin|cos|tan|exp|sqrt|ln|log)", letters):
            return True
        if letters[1:] == "e" and self.ahead(r"\^\s*[{(-]"):
            return True
        is_word = letters in SUBSCRIPT_WORDS or (len(letters) > 2 and letters.islower())
        return "\\" in self.text and not is_word

    def environment(self, match: Match) -> None:
        self.emit("mark", "\\end" if match[0].startswith("\\end") else "\\begin")

    def fence(self, match: Match) -> None:
        if match[2]:
            self.emit("mark", f"\\{match[1]}|")
        elif not self.ahead(r"\s*(?:[()\[\]{}⌊⌋⌈⌉]|\\[{}lr])"):
            self.fail(f"\\{match[1]} needs a bracket after it.")

    def raised(self, match: Match) -> None:
        plain = unicodedata.normalize("NFKC", match[0])
        self.emit_all(f"^{{{plain}}}")

    def lowered(self, match: Match) -> None:
        plain = unicodedata.normalize("NFKC", match[0])
        if self.follows("function", "log"):
            self.tokens.pop()
            self.emit_all(f"log_{{{plain}}}")
        else:
            self.emit("subscript", plain)

    def polygamma(self, match: Match) -> None:
        self.emit("function", "polygamma")
        self.emit("mark", "_")
        self.emit("number", match[1])

    def mark(self, match: Match) -> None:
        self.emit("mark", MARKS[match[0]])

    def other(self, match: Match) -> None:
        character = match[0]
        parts = unicodedata.normalize("NFKD", character)
        if character in GREEK:
            self.letter(GREEK[character])
            self.trailing_digits()
        elif character in _ROOTS:
            self.emit("function", _ROOTS[character])
        elif character == "∜":
            self.emit_all(r"\sqrt[4]")
        elif character == "″":
            self.emit_all("''")
        elif "⁄" in parts and parts[-1].isdigit():
            fraction = r"\frac{{{}}}{{{}}}".format(*parts.split("⁄"))
            is_mixed = self.follows("number") and self.tokens[-1].text.isdigit()
            self.emit_all(f"({self.tokens.pop().text}+{fraction})" if is_mixed else fraction)
        elif parts[-1] in _COMBINING and (len(parts) == 1 or parts[-1] in "\u0307\u0308"):
            self.emit_all(parts[:-1])
            self.emit("subscript", _COMBINING[parts[-1]])
        else:
            self.fail(REFUSALS.get(character, f"The character {character!r} has no meaning here."))


def _refuse(cause: str) -> Callable[[_Lexer, Match], None]:
    return lambda lexer, _: lexer.fail(cause)


_MODULES = r"(?:np|numpy|math|Math|sp|sym|sympy|smp|scipy\.special|special|torch|jnp|mpmath)"
_ARRAY = r"\{(?:array|matrix|aligned)\}"
_PATTERNS: list[tuple[str, Callable[[_Lexer, Match], None]]] = [
    (
        rf"(?:\\left\s*)?\\\{{\s*\\begin{_ARRAY}(?:\{{[lcr@{{}} ]*?\}}(?![lcr@}}]))?",
        _Lexer.environment,
    ),
    (rf"\\end{_ARRAY}\s*\\right\s*\.|\\(?:begin|end)\s*\{{d?cases\*?\}}", _Lexer.environment),
    (r"\\\\\s*\[[\d.]+\s*(?:pt|mm|ex|em)\]", lambda lexer, _: lexer.emit("mark", "\\\\")),
    (_SPACE, _Lexer.space),
    (
        r"\\(?:begin|end)(?![a-z])(?:\{\w*\*?\})?",
        _refuse("Only the cases environment is a function."),
    ),
    (r"\.\.\.", _refuse(REFUSALS["..."])),
    (r"\+/-", _refuse(REFUSALS["±"])),
    (
        r"(?a)(?:\d+(?:(?:\\,|_)\d{3}(?!\d)|\{,\}\d+)*(?:\.\d+|\.(?![.A-Za-df-z\\(]))?|\.\d+)"
        r"(?:[eE][+-]?\d+(?![\d.]*\^))?",
        _Lexer.number,
    ),
    (rf"({_MODULES}\.)(\w+)", _Lexer.qualified),
    (r"(?a)([A-Za-z]+)(?:\w*[A-Za-z0-9])?", _Lexer.identifier),
    (r"\^\s*(?:\\circ|\{\s*\\circ\s*\})", lambda lexer, _: lexer.emit("mark", "°")),
    (r"\\psi\^\{\((\d+)\)\}", _Lexer.polygamma),
    (r"\\(left|right)(?![A-Za-z])(\s*(?:\\?\||\\[lr]?[vV]ert))?", _Lexer.fence),
    (rf"\\({_FONT})\s*\{{([^{{}}]*)\}}", _Lexer.styled),
    (rf"\\{_FONT}(?![A-Za-z])", _Lexer.space),
    (r"\\([A-Za-z]+)", _Lexer.command),
    ("_", _Lexer.subscript),
    (f"[{_SUPERSCRIPTS}]+", _Lexer.raised),
    (f"[{_SUBSCRIPTS}]+", _Lexer.lowered),
    ("|".join(map(re.escape, sorted(MARKS, key=len, reverse=True))), _Lexer.mark),
    ("(?s).", _Lexer.other),
]
_RULES = [(re.compile(pattern), handle) for pattern, handle in _PATTERNS]
