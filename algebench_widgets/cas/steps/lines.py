"""A derivation written out as a book would: line under line, each the whole calculation so far."""

from itertools import groupby

from algebench_widgets.cas.steps.derivation import (
    INFINITY,
    NO_VALUE,
    Derivation,
    Equation,
    Goal,
    Move,
    Slot,
    filled,
)
from algebench_widgets.cas.steps.solution import Rule, Step, Working
from algebench_widgets.formula import (
    Apply,
    Node,
    Operation,
    Symbol,
    substitute,
    symbols_of,
    to_latex,
)
from algebench_widgets.formula.build import is_a
from algebench_widgets.formula.printing.latex import symbol_latex
from algebench_widgets.formula.problems import Antiderivative, LimitProblem, Problem

_ROUTINE: tuple[Rule, ...] = (
    "constant", "identity", "power", "polynomial", "known_derivative",
    "constant_multiple", "constant_integral",
    "power_integral", "known_integral", "constant_factor", "simplify",
)  # fmt: skip


def written_out(derivation: Derivation, *, with_constant: bool = False) -> Working:
    page = _Page(with_constant)
    name = page.open(derivation)
    page.line = Symbol(name)
    shown = page.work(derivation, name)
    page.close(derivation, Move("simplify", derivation.result), name, shown)
    return Working(derivation.goal.latex(_latex), tuple(page.steps))


def _latex(tree: Node) -> str:
    return to_latex(tree).replace(symbol_latex(INFINITY.name), r"\infty")


def _slot(slot: Slot) -> str:
    if isinstance(slot, Equation):
        return f"{_slot(slot.left)} {slot.relation} {_latex(slot.right)}"
    if isinstance(slot, tuple):
        return r",\ ".join(_slot(each) for each in slot)
    return _latex(slot) if isinstance(slot, Node) else slot.latex(_latex)


class _Page:
    """The line is a tree in which each goal is a symbol, which stands for what it has become."""

    def __init__(self, with_constant: bool) -> None:
        self.steps: list[Step] = []
        self.line: Node = NO_VALUE
        self._with_constant = with_constant
        self._goals: dict[str, Goal] = {}
        self._became: dict[str, Node] = {}
        self._is_rounded = False

    def open(self, derivation: Derivation) -> str:
        name = f"#goal{len(self._goals)}"
        self._goals[name] = derivation.goal
        return name

    def work(self, derivation: Derivation, name: str) -> Node:
        """Write the steps for one goal, and return what then stands in its place."""
        if derivation.move is None:
            return Symbol(name)
        names = [self.open(part) for part in derivation.parts]
        outcome = filled(derivation.move.outcome, [Symbol(each) for each in names])
        self._write([(derivation.move, name, Symbol(name), outcome)])
        pairs = list(zip(derivation.parts, names, strict=True))
        for rule, run in groupby(pairs, key=lambda pair: _last_rule(pair[0])):
            if rule:  # neighbours that one rule finishes share a line
                self._write([(p.move, n, Symbol(n), p.move.outcome) for p, n in run if p.move])
            else:
                for part, each in run:
                    self.work(part, each)
        if derivation.closing:
            self.close(derivation, derivation.closing, name, self._shown(Symbol(name)))
        return self._shown(Symbol(name))

    def close(self, derivation: Derivation, move: Move, name: str, shown: Node) -> None:
        is_repeat = _latex(shown) == _latex(derivation.result)
        if not is_repeat or move.rule != "simplify":
            is_whole = NO_VALUE.name in symbols_of(shown) or move.rule == "solve_for_integral"
            self._write([(move, name, Symbol(name) if is_whole else shown, derivation.result)])

    def _shown(
        self, tree: Node, lit: tuple[str, ...] = (), marks: list[Node] | None = None
    ) -> Node:
        """The tree with each goal that has been worked on replaced by what it became."""
        inner = {}
        for name in self._became.keys() & set(symbols_of(tree)):
            inner[name] = self._shown(self._became[name], lit, marks)
            if name in lit and marks is not None:
                # A sum or product of one part prints as that part, and is unlike any other node.
                wrapper: Operation = "add" if is_a(inner[name], "add", "sub") else "mul"
                inner[name] = Apply(wrapper, (inner[name],))
                marks.append(inner[name])
        return substitute(tree, inner)

    def _typeset(self, tree: Node, marks: list[Node] | None = None) -> str:
        text = to_latex(tree, marks or ()).replace(symbol_latex(INFINITY.name), r"\infty")
        goals = {name: self._goals[name] for name in symbols_of(tree) if name in self._goals}
        for name, goal in goals.items():
            # Nothing marks where a limit's function ends, so two side by side need brackets.
            is_crowded = len(goals) > 1 and isinstance(goal, LimitProblem)
            written = rf"\left({goal.latex(_latex)}\right)" if is_crowded else goal.latex(_latex)
            text = text.replace(symbol_latex(name), written)
        return text

    def _write(self, changes: list[tuple[Move, str, Node, Node]]) -> None:
        """One step, in which each named goal goes from a tree before to a tree after."""
        move = changes[0][0]
        self._is_rounded |= move.rule == "numerical"
        relation = r"\approx" if self._is_rounded else "="
        equations = [
            self._typeset(before)
            if NO_VALUE.name in symbols_of(after)
            else f"{self._typeset(before)} {relation} {self._typeset(after)}"
            for _, _, before, after in changes
        ]
        self._became |= {name: after for _, name, _, after in changes}
        marks: list[Node] = []
        lit = self._shown(self.line, tuple(name for _, name, _, _ in changes), marks)
        line = self._shown(self.line)
        names = set(symbols_of(line))
        is_open = any(
            isinstance(self._goals[n], Antiderivative) for n in names & self._goals.keys()
        )
        tail = " + C" if self._with_constant and not is_open else ""
        exists = NO_VALUE.name not in names
        _, name, before, _ = changes[0]
        goal = self._goals[name] if before == Symbol(name) else None
        self.steps.append(
            Step(
                move.rule,
                r",\quad ".join(dict.fromkeys(equations)),
                f"{relation} {self._typeset(line)}{tail}" if exists else None,
                f"{relation} {self._typeset(lit, marks)}{tail}" if exists else None,
                {name: _slot(slot) for name, slot in move.slots.items()},
                move.rule in _ROUTINE and bool(self.steps),
                tuple(map(written_out, move.asides)),
                goal if isinstance(goal, Problem) else None,
            )
        )


def _last_rule(derivation: Derivation) -> Rule | None:
    """The rule that finishes a goal at once, with nothing more to say."""
    move = derivation.move
    is_plain = move and move.rule in _ROUTINE and not derivation.parts and not derivation.closing
    return move.rule if move and is_plain else None
