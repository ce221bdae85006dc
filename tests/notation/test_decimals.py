import math

import pytest

from algebench_widgets.notation.decimals import (
    decimal,
    decimal_ascii,
    decimal_latex,
)


@pytest.mark.parametrize(
    ("value", "digits", "strict", "text", "latex"),
    [
        (2.82143937, 5, False, "2.8214", "2.8214"),
        (-0.0, 5, True, "0", "0"),
        (-6.626e-34, 2, False, "−6.6e−34", r"-6.6 \times 10^{-34}"),
        (1e-5, 5, False, "1e−5", "10^{-5}"),
        (0.00012, 5, False, "0.00012", "0.00012"),
        (12345.678, 3, False, "12346", "12346"),
        (12345.678, 3, True, "12300", "12300"),
        (1.8996, 3, True, "1.90", "1.90"),
        (1.9, 3, True, "1.9", "1.9"),
        (99999.7, 5, False, "100000", "100000"),
        (3e8, 12, False, "3e8", r"3 \times 10^{8}"),
        (299792458, 12, False, "299792458", "299792458"),
        (-math.inf, 5, False, "−∞", r"-\infty"),
        (math.nan, 5, False, "undefined", r"\text{undefined}"),
    ],
)
def test_a_number_is_written(value, digits, strict, text, latex):
    assert decimal(value, digits, strict=strict) == text
    assert decimal_latex(value, digits, strict=strict) == latex


@pytest.mark.parametrize("value", [0.1 + 0.2, math.pi * 1e20, -5e-324, 1.7976931348623157e308])
def test_seventeen_digits_lose_nothing(value):
    assert float(decimal_ascii(value, 17)) == value
