"""Lessons from a physics course."""

import numpy as np

from algebench_widgets import FunctionAnalysis

PLANCK = r"B = \frac{2 h c^2}{\lambda^5} \frac{1}{e^{h c/(\lambda k_B T)} - 1}"
TIMES = np.arange(0.0, 62, 3)
COUNTS = np.random.default_rng(1).poisson(900 * np.exp(-TIMES / 18) + 20).astype(float)


def lesson(formula, variable=None, **keywords):
    return FunctionAnalysis(formula, variable, **{"seed": 1, "timeout": 30} | keywords)


def planck(**keywords):
    values = {"T": "5800 K", "h": "real", "c": "real", "k_B": "real"}
    usual = {"values": values, "units": {"lambda": "nm", "B": "kW/(m^2 nm)"}}
    return lesson(PLANCK, "lambda", **usual | keywords)


def throw(**keywords):
    usual = {
        "values": {"v_0": "20 m/s", "g": "9.8 m/s^2"},
        "units": {"t": "s"},
        "sliders": {"g": False, "v_0": (5, 30, 2.5)},
        "glossary": {"h": "height", "t": "time"},
    }
    return lesson("h = v_0 t - g t^2/2", **usual | keywords)


def discharge(**keywords):
    """Its units do not cancel: RC is 20 ms, and t is in µs."""
    usual = {"values": {"V_0": "5 V", "R": "2 kΩ", "C": "10 µF"}, "units": {"t": "µs"}}
    return lesson("V = V_0 t/(R C) e^(-t/(R C))", **usual | keywords)


def bode(**keywords):
    usual = {"values": {"f_0": "1 kHz", "Q": 5}, "units": {"f": "Hz"}}
    formula = "G = 1/sqrt((1 - (f/f_0)^2)^2 + (f/(Q f_0))^2)"
    return lesson(formula, "f", xscale="log", yscale="log", **usual | keywords)


def decay(**keywords):
    usual = {
        "values": {"N_0": 500, "tau": "10 s", "B": 1},
        "units": {"t": "s"},
        "data": (TIMES, COUNTS, np.sqrt(COUNTS)),
    }
    return lesson("N = N_0 e^(-t/tau) + B", **usual | keywords)


def peak(fa):
    return fa.report.features.extrema.points[0]
