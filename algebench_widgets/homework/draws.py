"""An item's `vary` and `where`: the numbers that its letters may take."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import islice
from numbers import Integral, Real
from random import Random

from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula import (
    Node,
    declared_name,
    evaluate,
    number,
    parse_expression,
    read_formula,
    read_name,
    symbols_of,
    to_text,
)

MAX_LETTERS = 12
MAX_VALUES = 10_000
MAX_DRAWS = 20_000

Draw = Mapping[str, Node]
Condition = Callable[[dict[str, float]], object]


@dataclass(frozen=True)
class Space:
    choices: dict[str, tuple[Node, ...]]
    condition: Condition | None = None

    @classmethod
    def of(cls, vary: object, where: object) -> "Space":
        if not isinstance(vary, Mapping):
            raise InputError(f'vary must be a dict, as {{"a": range(2, 10)}}, not {vary!r:.40}.')
        if len(vary) > MAX_LETTERS:
            raise InputError(f"An item may vary at most {MAX_LETTERS} letters.")
        choices = {_name(spelling): _values(spelling, each) for spelling, each in vary.items()}
        if len(choices) < len(vary):
            raise InputError("vary names one letter twice.")
        return cls(choices, None if where is None else _condition(where, tuple(choices)))

    @property
    def size(self) -> int:
        return math.prod(map(len, self.choices.values()))

    def draws(self, chance: Random) -> Iterator[Draw]:
        """Those that meet the condition, shuffled, each once."""
        size = self.size
        if size <= MAX_DRAWS:
            order: Iterable[int] = chance.sample(range(size), size)
        else:
            order = dict.fromkeys(chance.randrange(size) for _ in range(MAX_DRAWS))
        for index in order:
            draw = {}
            for name, values in self.choices.items():
                index, position = divmod(index, len(values))
                draw[name] = values[position]
            if self.condition is None or self.condition(figures_of(draw)):
                yield draw


def figures_of(draw: Draw) -> dict[str, float]:
    """Whole numbers are ints, so that a condition may call math.gcd."""
    values = {name: float(evaluate(tree, {})) for name, tree in draw.items()}
    return {name: int(v) if v.is_integer() and abs(v) < 2**53 else v for name, v in values.items()}


def described(draw: Draw) -> str:
    return ", ".join(f"{name} = {to_text(tree)}" for name, tree in draw.items())


def _name(spelling: object) -> str:
    name = read_name(str(spelling)) or declared_name(str(spelling))
    if name is None:
        raise InputError(f"{spelling!r:.40} cannot be varied. Use a letter, such as a or v_0.")
    return name


def _values(name: object, values: object) -> tuple[Node, ...]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        values = [values]
    listed = list(islice(values, MAX_VALUES + 1))
    if not 0 < len(listed) <= MAX_VALUES:
        raise InputError(f"Give {name} between 1 and {MAX_VALUES:,} values.")
    trees = [_value(name, value) for value in listed]
    # A set's order changes from one run to the next.
    trees = sorted(trees, key=to_text) if isinstance(values, Set) else trees
    return tuple({float(evaluate(tree, {})): tree for tree in trees}.values())


def _value(name: object, value: object) -> Node:
    tree = None
    if isinstance(value, Integral | Fraction) and not isinstance(value, bool):
        tree = number(value if isinstance(value, Fraction) else int(value))
    elif isinstance(value, Real | Decimal) and not isinstance(value, bool):
        # Twelve figures, since np.arange(0.1, 1, 0.1) holds 0.30000000000000004.
        tree = number(float(f"{float(str(value)):.12g}")) if math.isfinite(value) else None
    elif isinstance(value, str):
        tree = parse_expression(value)
    if tree is None or symbols_of(tree) or not math.isfinite(evaluate(tree, {})):
        raise InputError(f'{name} takes numbers, such as 2, 0.5 or "pi/3", not {value!r:.40}.')
    return tree


def _called(where: Callable[..., object], values: dict[str, float]) -> object:
    try:
        return where(**values)
    except (TypeError, ArithmeticError, ValueError) as error:
        raise InputError(f"where failed on {values}: {error}.") from error


def _condition(where: object, names: tuple[str, ...]) -> Condition:
    if callable(where):
        return partial(_called, where)
    try:
        if not isinstance(where, str):
            raise InputError
        tree = read_formula(f"Piecewise((1, {where}), (0, True))", declared=names).tree
    except InputError:
        raise InputError(
            f'where must be a condition such as "a != b and a < 2b", or a function of the varied '
            f"letters, not {where!r:.60}."
        ) from None
    for name in set(symbols_of(tree)) - set(names):
        raise UnknownNameError.among("letter in where:", name, names)
    return lambda values: evaluate(tree, values) == 1
