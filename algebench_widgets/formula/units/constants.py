"""The constants of nature that a symbol may stand for. None is ever assumed."""

import math

from algebench_widgets.formula.tree import Formula
from algebench_widgets.formula.units.conversion import converted
from algebench_widgets.formula.units.reading import read_unit
from algebench_widgets.records import Record


class Constant(Record, frozen=True):
    """Values are those of CODATA 2022, to which a test holds them."""

    title: str
    value: float
    unit: str
    # A letter with many uses is offered only in a formula that has one of these as well.
    beside: tuple[str, ...] = ()


_BOLTZMANN = ("Boltzmann constant", 1.380649e-23, "J/K")
_PERMITTIVITY = Constant("electric constant", 8.8541878188e-12, "F/m")
_CHARGE = Constant("elementary charge", 1.602176634e-19, "C")

CONSTANTS = {
    "c": Constant("speed of light", 299_792_458.0, "m/s"),
    "h": Constant("Planck constant", 6.62607015e-34, "J·s", ("c", "f", "nu", "lambda", "p", "n")),
    "hbar": Constant("reduced Planck constant", 1.0545718176461565e-34, "J·s"),
    "k": Constant(*_BOLTZMANN, ("T",)),
    "k_B": Constant(*_BOLTZMANN),
    "G": Constant("gravitational constant", 6.6743e-11, "m³/(kg·s²)"),
    "g": Constant("standard gravity", 9.80665, "m/s²"),
    "R": Constant("gas constant", 8.31446261815324, "J/(mol·K)", ("T",)),
    "N_A": Constant("Avogadro constant", 6.02214076e23, "1/mol"),
    "sigma": Constant("Stefan–Boltzmann constant", 5.670374419184431e-8, "W/(m²·K⁴)", ("T",)),
    "epsilon_0": _PERMITTIVITY,
    "varepsilon_0": _PERMITTIVITY,
    "mu_0": Constant("magnetic constant", 1.25663706127e-6, "N/A²"),
    "k_e": Constant("Coulomb constant", 8.9875517862e9, "N·m²/C²"),
    "q_e": _CHARGE,
    "m_e": Constant("electron mass", 9.1093837139e-31, "kg"),
    "m_p": Constant("proton mass", 1.67262192595e-27, "kg"),
}


def constants_in(formula: Formula) -> dict[str, Constant]:
    """What each parameter might be."""
    found = {name: CONSTANTS[name] for name in formula.parameters if name in CONSTANTS}
    letters = {name.split("_")[0] for name in formula.variables}
    return {name: c for name, c in found.items() if not c.beside or letters & set(c.beside)}


def is_real(name: str, value: float, formula: Formula) -> bool:
    """Whether the symbol is fixed at the value of the constant that it names."""
    if name not in formula.fixed or name not in CONSTANTS:
        return False
    real = CONSTANTS[name].value
    if unit := formula.unit_of(name):
        own = read_unit(CONSTANTS[name].unit)
        real = converted(real, own, unit) if own.dimension == unit.dimension else math.nan
    return math.isclose(value, real)
