"""The steps by which a finding is reached by hand. Every slot is LaTeX.

Each value is the step's name and its sentence. `{f}` and `{x}` are the formula's own letters, and
`{g}` is the function or the derivative that the step is about.
"""

from enum import Enum


class Move(Enum):
    DIFFERENTIATE = "Differentiate", "The curve can turn only where its slope is zero or missing."
    SLOPE = "Differentiate", "The sign of ${g}$ says whether the curve rises or falls."
    DIFFERENTIATE_TWICE = "Differentiate twice", "The sign of ${g}$ says which way the curve bends."
    FACTOR = "Factor", "Wherever ${g}$ is defined, it is this."
    ALL_SOLUTIONS = "Solve", "These are all the places where ${g} = 0$."
    SOME_SOLUTIONS = "Solve", "This is among the places where ${g} = 0$."
    CRITICAL_POINTS = "Critical points", "These are all the places where ${g} = 0$."
    NO_SOLUTIONS = "Solve", "${g}$ is never zero."
    ONE_FACTOR = "Take one factor", "The whole is zero where this part is, if it is defined there."
    EQUATION = "Set it to zero", "A zero is a place where the height is 0."
    QUADRATIC = "Quadratic formula", "Take the coefficients ${a}$, ${b}$ and ${c}$."
    BRACKET = "Close in", "There is no short exact form, but the sign changes between these places."
    NO_DERIVATIVE = (
        "No derivative",
        "${g}$ does not exist at ${place}$, so test the sign beside it.",
    )
    STRETCH = "Zero throughout", "The formula is 0 on a whole stretch, and not only at points."

    RISING_BEFORE = "Test the left", "Just before ${place}$, the curve rises."
    FALLING_BEFORE = "Test the left", "Just before ${place}$, the curve falls."
    RISING_AFTER = "Test the right", "Just after ${place}$, the curve rises."
    FALLING_AFTER = "Test the right", "Just after ${place}$, the curve falls."
    UP_BEFORE = "Test the left", "Just before ${place}$, the curve is concave up."
    DOWN_BEFORE = "Test the left", "Just before ${place}$, the curve is concave down."
    UP_AFTER = "Test the right", "Just after ${place}$, the curve is concave up."
    DOWN_AFTER = "Test the right", "Just after ${place}$, the curve is concave down."
    MAXIMUM = "A maximum", "The curve is lower on both sides. Its height is found by substituting."
    MINIMUM = "A minimum", "The curve is higher on both sides. Its height is found by substituting."
    END_MAXIMUM = "A maximum at an end", "The domain stops here, and the curve is lower nearby."
    END_MINIMUM = "A minimum at an end", "The domain stops here, and the curve is higher nearby."
    INFLECTION = "An inflection", "The curve is unbroken here, and its bend changes."
    TEST = "Test an interval", "On ${interval}$, try ${place}$."
    SAME_FOR_ALL = "The others", "The same steps give each of ${family}$."
    SIGN = "Read the signs", "A sign can change only where ${g}$ is zero, or breaks."

    NO_VALUE = (
        "Substitute",
        "The formula has no value at ${place}$, so look at what happens nearby.",
    )
    VALUE = "Substitute", "This is the value at ${place}$. Now look at what happens nearby."
    LIMIT = "Find the limit", ""
    FROM_LEFT = "Come from the left", ""
    FROM_RIGHT = "Come from the right", ""
    HOLE = "A hole", "The limit is finite, but there is no value at that place."
    OPEN_END = (
        "An open end",
        "The limit from the one side is finite, but it is never reached there.",
    )
    DISPLACED = "A displaced point", "The limit is finite, but it is not the value there."
    JUMP = "A jump", "The two sides have finite limits, and they differ."
    INFINITE = "A vertical asymptote", "At least one side runs off to infinity."
    OSCILLATING = "An oscillation", "On at least one side, the values have no limit."
    LEVEL = "A finite limit", "Far out, the heights close in on this level."
    OUTSIDE = "No curve there", "The domain does not go on for ever in this direction."
    SLANT_SLOPE = "The asymptote’s slope", "Divide by ${x}$, and find the limit."
    SLANT_HEIGHT = "The asymptote’s height", "Take away the sloping part, and find the limit."
    SLANT = "A slant asymptote", "The gap between the curve and this line tends to 0."

    INTERCEPT = "Substitute", "The curve meets the vertical axis where ${x} = 0$."
    MIRROR = "Replace the variable", "Put $-{x}$ wherever ${x}$ stands."
    EVEN = "Even", "That is the function itself, and its domain is symmetric."
    ODD = "Odd", "That is the function with its sign changed, and its domain is symmetric."
    NEITHER = "Try a pair", "These heights are neither equal nor opposite."
    LOPSIDED = "Try a pair", "Only one of these two places is in the domain."
    NEITHER_OVERALL = "Neither", "That is not the function again, nor its negative."
    SHIFT = "Shift the variable", "Put ${shifted}$ wherever ${x}$ stands."
    PERIOD = "The period", "That is the function again, and no smaller shift gives it."

    DENOMINATOR = "No division by zero", "A denominator must not be zero."
    ROOT = "A real root", "An even root needs a number that is not negative."
    LOGARITHM = "A real logarithm", "A logarithm needs a positive number."
    POWER = "A real power", "This power needs a positive base."
    ANY_POWER = "A power", "Which bases ${part}$ allows depends on its exponent."
    LIMITED = "A limited function", "${part}$ takes only some numbers."
    CASES = "Cases", "The formula has a value only where one of its cases applies."
    GIVEN = "The given domain", "The formula is taken only here."
    ANYWHERE = "Nothing to rule out", "The formula has a value at every ${x}$."
    DOMAIN = "The domain", "Keep the places that meet every condition."
    HEIGHTS = "Turns and ends", "These heights are reached."
    APPROACHES = "Limits", "These are approached, at a break or far out."
    RANGE = "The range", "Between these, an unbroken piece of curve takes every height."


AT_VALUES = "The numbers are taken at ${values}$."
IN_UNITS = "The formula is written for plain numbers, in the units of the chart."
WHERE_DEFINED = "This holds where ${f}$ itself is defined."
TRY_FACTORING = "The formula factors."
TRY_VALUES = "There is no short exact solution, so try some values and watch the sign."
