"""Random formulas of the sort that a teacher might type."""

from random import Random

NUMBERS = ("1", "2", "3", "4", "5", "0.5", "1/3", "1.5", "10", "pi", "0.1")
SMOOTH = ("exp({})", "ln({})", "sqrt({})", "atan({})", "({})^2", "({})^3", "1/({})", "exp(-({}))")
ROUGH = ("abs({})", "cbrt({})", "({})^(2/3)", "asin({})", "tanh({})", "cosh({})", "sign({})")
WAVES = ("sin({})", "cos({})", "sin({})", "cos({})", "tan({})", "floor({})")
PAIRS = ("{} + {}", "{} - ({})", "({})*({})", "({})/({})") * 3 + ("max({}, {})", "({})^({})")


def random_formula(random: Random, depth=3, parameters=(), waves=True):
    """A formula in `{x}`, so that a test can put something in its place."""

    def constant():
        return random.choice(parameters if parameters and random.random() < 0.6 else NUMBERS)

    def build(levels):
        roll = random.random()
        if levels == 0 or roll < 0.1:
            shape = random.choice(("X", "X", "X - A", "X + A", "(A)*X", "X^2 - A", "A - X"))
            return shape.replace("A", constant())
        if roll < 0.5:
            return random.choice(PAIRS).format(build(levels - 1), build(random.randrange(levels)))
        if roll < 0.6:
            return f"{build(levels - 1)} {random.choice('+-')} {constant()}"
        return random.choice(SMOOTH * 2 + ROUGH + WAVES * waves).format(build(levels - 1))

    return build(depth).replace("X", "{x}")
