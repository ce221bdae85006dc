"""One precedence parser for every notation. From loosest to tightest:

expression   a if c else b;  or;  and;  comparisons
sum          + −, and a restriction such as {x > 0}
term         * / mod
run          factors side by side
factor       ^ ! ° % on a number, symbol, bracket or call
"""

from algebench_widgets.formula.build import (
    TRUE,
    E,
    apply,
    indicator,
    is_condition,
    joined,
    number,
    signed,
    summed,
)
from algebench_widgets.formula.lexing.tokens import BRACKETS, RELATIONS, Token
from algebench_widgets.formula.parsing import (
    calls,
    conditions,
    grouping,
    piecewise,
    references,
    series,
)
from algebench_widgets.formula.parsing.cursor import Cursor
from algebench_widgets.formula.tree import Node, Numeral, Operation, Symbol
from algebench_widgets.formula.validate import MAX_NESTING
from algebench_widgets.formula.vocabulary import FUNCTIONS, radians

TOO_DEEP = f"The formula is nested more than {MAX_NESTING} levels deep."

_CONSTANTS: dict[str, Node] = {"pi": apply("pi"), "e": E, "true": TRUE}
_FENCES: dict[str, Operation] = {"|": "abs", "\\left|": "abs", "⌊": "floor", "⌈": "ceil"}


class Parser(Cursor):
    def __init__(
        self, source: str, tokens: list[Token], notes: list[str], defined: references.Definitions
    ) -> None:
        super().__init__(source, tokens, notes)
        self.defined = defined
        self.references: dict[str, references.Reference] = {}
        self.nesting = 0
        self.open_bars = 0
        # Where each factor was typed, for errors that are found once the tree is whole.
        self.places: dict[int, tuple[Node, Token, Token]] = {}

    def expression(self) -> Node:
        first = self.next
        node = None if conditions.passes_minus_infinity(self) else self.sum()
        if node is None or self.next.marks(*RELATIONS) or is_condition(node):
            node = conditions.condition(self, node)
            self.places[id(node)] = (node, first, self.previous)
        elif self.accept("over"):
            node = apply("div", node, self.sum())
        elif self.next.marks("if") and piecewise.has_else(self):
            node = piecewise.conditional(self, node)
        return node

    def sum(self) -> Node:
        terms = [self.term()]
        while True:
            if self.accept("+"):
                terms.append(self.term())
            elif self.accept("-"):
                terms.append(apply("neg", self.term()))
            elif self.at_restriction():
                terms = [piecewise.restricted(self, summed(terms))]
            else:
                return summed(terms)

    def term(self) -> Node:
        first = self.next
        negative = self.signs()
        factors = [self.run()]
        while self.next.marks("*", "/", "//", "%", "mod"):
            operator = self.take().text
            if operator == "*":
                factors.append(signed(self.signs(), self.run()))
            elif operator == "/":
                factors = grouping.quotient(self, _product(factors), first)
            else:
                left, negative = signed(negative, _product(factors)), False
                right = signed(self.signs(), self.run())
                whole = apply("floor", apply("div", left, right))
                factors = [whole if operator == "//" else apply("mod", left, right)]
        return signed(negative, _product(factors))

    def signs(self) -> bool:
        """Pass any leading signs, and say whether they come to a minus."""
        negative = False
        while self.next.marks("+", "-"):
            negative ^= self.take().text == "-"
        return negative

    def run(self) -> Node:
        factors = [self.factor()]
        while not is_condition(factors[-1]) and self.at_factor():
            before, start = self.previous, self.next
            factors.append(self.factor())
            grouping.check_neighbours(self, factors[-2], factors[-1], before, start)
        return joined("mul", factors)

    def at_factor(self) -> bool:
        if self.next.marks("|"):
            return not self.open_bars or self.bar_opens()
        return self.starts_operand(self.next) and not self.at_restriction()

    def bar_opens(self) -> bool:
        """Whether a bar inside bars opens another pair, as the second does in |2|x| - 1|."""
        after = self.peek(1)
        if self.previous.kind != "number" or self.next.spaced or after.spaced:
            return False
        bars = [index for index, token in self.this_level(1) if token.marks("|")]
        if len(bars) <= self.open_bars or not self.starts_operand(after):
            return False
        last = self.tokens[bars[0] - 1]
        if last.kind == "function" or last.marks("+", "-", "*", "/"):
            return False
        self.note("The bars are read as one absolute value inside another.")
        return True

    def factor(self, *, bare: bool = False) -> Node:
        """An operand with its powers and other suffixes, or without them if `bare`."""
        if self.nesting > MAX_NESTING:
            self.fail(TOO_DEEP)
        first = self.next
        # The brackets of \frac{a}{b} or x^(a) belong to a level that is already counted.
        levels = 0 if first.marks("{", "(") and (bare or self.previous.marks("^")) else 1
        self.nesting += levels
        node: Node
        if first.kind == "number":
            node = Numeral(self.take().text)
        elif first.kind == "name" and references.defined_name(first.text, self.defined):
            node = references.reference(self)
        elif first.kind == "name":
            node = Symbol(self.take().text)
        elif first.kind == "constant":
            node = _CONSTANTS[self.take().text]
        elif first.kind == "function":
            node = calls.call(self)
        elif first.marks("frac", "binom"):
            node = calls.stacked(self)
        elif first.marks("sum", "prod"):
            node = series.written_out(self)
        elif first.marks("\\begin"):
            node = piecewise.cases(self)
        elif first.marks("{", "\\{") and self.bracket_holds(":"):
            node = piecewise.desmos(self)
        elif first.marks("|", *BRACKETS):
            node = self.bracketed()
        else:
            self.missing_operand()
        if not bare:
            node = self.suffixed(node, first)
        self.nesting -= levels
        self.places[id(node)] = (node, first, self.previous)
        return node

    def bracketed(self) -> Node:
        opener = self.take()
        outer_bars = self.open_bars
        self.open_bars = outer_bars + 1 if opener.marks("|") else 0
        node = self.expression()
        if opener.marks("{", "\\{"):
            node = piecewise.trailing(self, node)
        self.open_bars = outer_bars
        self.close(opener)
        if opener.marks("[", "\\{") and isinstance(node, Symbol):
            self.note(f"{self.quote(opener, self.previous)} is read as plain brackets.")
        return apply(_FENCES[opener.text], node) if opener.text in _FENCES else node

    def suffixed(self, node: Node, first: Token) -> Node:
        while True:
            if self.accept("^"):
                node = apply("pow", node, grouping.exponent(self, node, first))
            elif self.accept("!"):
                if self.next.marks("!"):
                    self.fail("Double factorials are not supported.")
                node = calls.build(self, FUNCTIONS["factorial"], [node])
            elif self.accept("°"):
                self.note("Degrees are converted to radians.")
                node = radians(node)
            elif self.next.marks("\\%") or (self.next.marks("%") and self.is_percent(node)):
                self.take()
                self.note("% is read as per cent.")
                node = apply("div", node, number(100))
            else:
                return node

    def is_percent(self, node: Node) -> bool:
        after = self.peek(1)
        if not isinstance(node, Numeral) or self.next.spaced:
            return False
        return after.spaced or not self.starts_operand(after)

    def at_attached_letter(self) -> bool:
        return not self.next.spaced and (self.next.kind == "name" or self.next.text == "pi")


def _product(factors: list[Node]) -> Node:
    if len(factors) == 1:
        return factors[0]
    # NumPy's masks: x*(x > 0).
    return joined("mul", [indicator(part) if is_condition(part) else part for part in factors])
