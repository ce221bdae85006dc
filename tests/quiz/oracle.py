"""Marks options from a case's labels and from arithmetic. It uses none of the package's code.

It is given a question as plain JSON. Where an option is in words, it reads the words shown.
"""

import re
from itertools import groupby

from tests.quiz.arithmetic import mp, work_out
from tests.quiz.oracle_sets import is_domain, is_range

KINDS = {
    "zero": ("zeros", None),
    "maximum": ("extrema", "maximum"),
    "minimum": ("extrema", "minimum"),
    "extremum": ("extrema", None),
    "inflection": ("inflections", None),
    "hole": ("singularities", "removable"),
    "jump": ("singularities", "jump"),
    "asymptote": ("singularities", "infinite"),
}
BREAKS = {"A hole": "removable", "A jump": "jump", "A vertical asymptote": "infinite"}
UP, DOWN = ("positive", "rising", "concave up"), ("negative", "falling", "concave down")
FACTORS = {"stays the same": 1, "changes sign": -1, "doubles": 2, "halves": 0.5, "becomes zero": 0}


class Oracle:
    def __init__(self, case, values=None):
        self.case, self.truth = case, case["truth"]
        self.values = values or case["values"]
        self.window = case["window"]
        self.width = mp.mpf(self.window[1] - self.window[0])

    def is_true(self, claim, filler, shown):
        return getattr(self, claim["type"].replace("-", "_"))(claim, filler, shown)

    # Arithmetic

    def at(self, text, x=None):
        variable = self.case["variable"]
        return work_out(text, self.values | ({} if x is None else {variable: x}), variable)

    def f(self, x, order=0):
        if not order:
            return self.at(self.case["python"], mp.mpf(x))
        step = self.width * mp.mpf(10) ** -16
        return (self.f(x + step, order - 1) - self.f(x - step, order - 1)) / (2 * step)

    def across(self, lo, hi, count):
        return [lo + (hi - lo) * (n + mp.mpf("0.377")) / count for n in range(count)]

    def means(self, filler, true, scale=0):
        """Whether the filler is that number, or that number rounded to three figures."""
        if true is None or re.fullmatch(r"-?inf|none", filler):
            return False
        given = self.at(filler)
        if re.fullmatch(r"-?\d+\.\d+(e-?\d+)?", filler) and float(f"{float(true):.3g}") == float(
            filler
        ):
            return True
        return abs(given - true) <= 1e-8 * abs(true) + 1e-13 * scale + 1e-45

    def same_curve(self, filler, true, order=0):
        xs = [x for x in self.across(*self.window, 23) if mp.isfinite(true(x))]
        assert xs
        for x in xs:
            noise = 1e-18 * abs(self.f(x)) / self.width**order if mp.isfinite(self.f(x)) else 0
            if not abs(self.at(filler, x) - true(x)) <= 1e-8 * abs(true(x)) + noise:
                return False
        return True

    def height_scale(self):
        heights = sorted(
            abs(y) for y in map(self.f, self.across(*self.window, 9)) if mp.isfinite(y)
        )
        return 10 * heights[len(heights) // 2]

    def bounds(self, span):
        lo, hi = span["lo"], span["hi"]
        return self.at(lo) if lo else -mp.inf, self.at(hi) if hi else mp.inf

    def labelled(self, feature, span=None):
        home, kind = KINDS[feature]
        lo, hi = self.bounds(span) if span else (-mp.inf, mp.inf)
        slack = 1e-11 * self.width
        points = self.truth[home]["points"]
        return [
            p for p in points if kind in (None, p.get("kind")) and lo + slack < p["x"] < hi - slack
        ]

    def has(self, feature, x):
        """A test on the spot, for places that the labels do not cover."""
        step = 1e-7 * self.width
        left, here, right = (self.f(x + side * step) for side in (-1, 0, 1))
        if feature == "asymptote":
            return mp.isinf(self.near(x, -1, (6, 11))) or mp.isinf(self.near(x, 1, (6, 11)))
        return {
            "zero": lambda: abs(here) <= 1e-6 * max(abs(left), abs(right)),
            "maximum": lambda: left < here > right,
            "minimum": lambda: left > here < right,
            "inflection": lambda: (
                self.f(x - step, 2) * self.f(x + step, 2) < 0 and abs(left - right) < 1e6
            ),
        }.get(feature, lambda: False)()

    def near(self, x, side, places=(9, 18)):
        """A one-sided limit: a number, or an infinity."""
        close, closer = (self.f(x + side * self.width * mp.mpf(10) ** -n) for n in places)
        return mp.sign(closer) * mp.inf if abs(closer) > 1.5 * abs(close) > 1e-3 else closer

    # Quantities

    def quantity(self, claim):
        """Its one true value, or None."""
        if claim["type"] == "location":
            (point,) = self.labelled(claim["feature"], claim["within"])
            return point["x"] if claim["coordinate"] == "x" else point.get("y", self.f(point["x"]))
        if claim["type"] == "value":
            return self.f(self.at(claim["at"]), claim["order"])
        if claim["type"] == "period":
            return self.truth["periodicity"]["period"]
        if claim["toward"] in ("inf", "-inf"):
            end = self.end(claim["toward"])
            return {"finite": end.get("value"), "+inf": mp.inf, "-inf": -mp.inf}.get(end["kind"])
        x = self.at(claim["toward"])
        left, right = self.near(x, -1), self.near(x, 1)
        if claim["side"] == "both":
            return left if abs(left - right) < 1e-9 else None
        return left if claim["side"] == "left" else right

    def end(self, toward):
        return self.truth["limits_at_infinity"]["+inf" if toward == "inf" else toward]

    # Claims

    def location(self, claim, filler, shown):
        if claim["coordinate"] == "y":
            return self.means(filler, self.quantity(claim), self.height_scale())
        x, (lo, hi) = self.at(filler), self.bounds(claim["within"])
        points = self.labelled(claim["feature"], claim["within"])
        if any(self.means(filler, point["x"], self.width) for point in points):
            return True
        is_labelled = self.window[0] <= x <= self.window[1]
        return not is_labelled and lo < x < hi and self.has(claim["feature"], x)

    def count(self, claim, filler, shown):
        """Where the labels stop at the window, this takes it that there are none beyond."""
        number = 0 if shown == "None" else int(shown.strip("$"))
        return number == len(self.labelled(claim["feature"], claim["within"]))

    def continuity(self, claim, filler, shown):
        points = self.truth["singularities"]["points"]
        kinds = [p["kind"] for p in points if self.means(claim["at"], p["x"], self.width)]
        return kinds == [BREAKS[shown]] if shown in BREAKS else "continuous" in shown and not kinds

    def turning(self, claim, filler, shown):
        x = self.at(claim["at"])
        found = [kind for kind in ("maximum", "minimum") if self.has(kind, x)]
        return found == re.findall("maximum|minimum", shown)

    def limit(self, claim, filler, shown):
        true = self.quantity(claim)
        if "infty" in shown or "no limit" in shown:
            return true == (None if "no limit" in shown else mp.inf if "+" in shown else -mp.inf)
        return true is not None and mp.isfinite(true) and self.means(filler, true, 1e6)

    def slant(self, claim, filler, shown):
        far = self.width * 1e8 * (1 if claim["toward"] == "inf" else -1)
        return abs(self.at(filler, far) - self.f(far)) < 1e-6

    def sign(self, claim, filler, shown):
        order = claim["order"]
        signs = [self.f(x, order) > 0 for x in self.across(*self.bounds(claim["within"]), 14)]
        pattern = [(UP if sign else DOWN)[order] for sign, _ in groupby(signs)]
        return pattern == shown.lower().removesuffix(" throughout").split(", then ")

    def symmetry(self, claim, filler, shown):
        return shown.lower() == self.truth["parity"]["parity"]

    def period(self, claim, filler, shown):
        true = self.quantity(claim)
        return true is None if "not repeat" in shown else self.means(filler, true)

    def value(self, claim, filler, shown):
        return self.means(filler, self.quantity(claim), 1e-9)

    def average_rate(self, claim, filler, shown):
        a, b = self.at(claim["start"]), self.at(claim["end"])
        return self.means(filler, (self.f(b) - self.f(a)) / (b - a))

    def tangent(self, claim, filler, shown):
        a = self.at(claim["at"])
        height, slope = self.f(a), self.f(a, 1)
        return self.same_curve(filler, lambda x: height + slope * (x - a))

    def curve(self, claim, filler, shown):
        return self.same_curve(filler, lambda x: self.f(x, claim["order"]), claim["order"])

    def transformed(self, claim, filler, shown):
        by = {name: self.at(text) for name, text in claim["transform"].items()}
        quantity = claim["quantity"]

        def g(x):
            return by["stretch"] * self.f(by["squeeze"] * (x - by["right"])) + by["up"]

        if quantity["type"] == "curve":
            return self.same_curve(filler, g)
        if quantity["type"] == "value":
            return self.means(filler, g(self.at(quantity["at"])), 1)
        before = self.quantity(quantity)
        if quantity["type"] == "period":
            return self.means(filler, before / abs(by["squeeze"]))
        if quantity.get("coordinate") == "x":
            return self.means(filler, before / by["squeeze"] + by["right"], self.width)
        return self.means(filler, by["stretch"] * before + by["up"], self.height_scale())

    def parameter_effect(self, claim, filler, shown):
        name, factor, quantity = claim["parameter"], claim["factor"], claim["quantity"]
        changed = Oracle(self.case, self.values | {name: self.values[name] * factor})
        if quantity["type"] == "turning":
            return changed.turning(quantity, filler, shown)
        before = self.quantity(quantity)
        if quantity["type"] == "location":
            x = self.followed(claim)
            after = x if quantity["coordinate"] == "x" else changed.f(x)
        elif quantity["type"] == "limit":
            after = changed.f(self.width * 1e6 * (1 if quantity["toward"] == "inf" else -1))
        elif quantity["type"] == "period":
            x = self.across(*self.window, 1)[0]
            periods = (before * n / 8 for n in range(1, 33))
            after = next(p for p in periods if abs(changed.f(x + p) / changed.f(x) - 1) < 1e-9)
        else:
            after = changed.quantity(quantity)
        if shown in ("It increases", "It decreases"):
            return (after - before) * (1 if "increases" in shown else -1) > 1e-9 * abs(before)
        said = FACTORS.get(shown.removeprefix("It "))
        if said is None:
            size = mp.sqrt(2) if "sqrt" in shown else int(shown[-2])
            said = size if "multiplied" in shown else 1 / mp.mpf(size)
        return abs(after / before - said) < 1e-6

    def followed(self, claim):
        """Where the feature goes: step by step for a scaling, and by a search for a flip."""
        name, factor, quantity = claim["parameter"], claim["factor"], claim["quantity"]
        feature = quantity["feature"]
        order = {"maximum": 1, "minimum": 1, "inflection": 2}.get(feature, 0)
        x = mp.mpf(self.labelled(feature, quantity["within"])[0]["x"])

        def solve(scale, start):
            there = Oracle(self.case, self.values | {name: self.values[name] * scale})

            def gauge(t):
                return there.f(t, order) ** -2 if feature == "asymptote" else there.f(t, order)

            reach = abs(start) or self.width / 100
            a, b = (start - (mp.sign(start) or 1) * reach * n for n in (2e-5, 1e-5))
            ga, gb = gauge(a), gauge(b)
            for _ in range(60):
                if not abs(b - a) > 1e-13 * reach or not mp.isfinite(gb) or ga == gb:
                    break
                a, ga, b = b, gb, b - gb * (b - a) / (gb - ga)
                for _ in range(30):  # step back into the domain
                    if mp.isfinite(gb := gauge(b)):
                        break
                    b += (a - b) / 50
            return b if there.has(feature, b) else None

        if factor < 0:
            starts = [x, -x, *self.across(-4 * self.width, 4 * self.width, 16)]
            return next(found for start in starts if (found := solve(factor, start)) is not None)
        done, step, growth = 0, 1 / 2048, 0
        while done < 1:
            step = min(step, 1 - done)
            guess = x * mp.exp(growth * step)
            found = solve(factor ** (done + step), guess)
            if found is None or abs(found - guess) > 0.02 * abs(guess) + 1e-9 * self.width:
                step /= 2
                assert step > 1e-6, "the feature was lost"
                continue
            growth = mp.log(found / x) / step if found * x > 0 else 0
            x, done, step = found, done + step, 4 * step
        return x

    def extent(self, claim, filler, shown):
        pieces = []
        for part in filler.split(" U "):
            lo, hi = (
                mp.mpf(end) if end.endswith("inf") else self.at(end)
                for end in part[1:-1].split(", ")
            )
            pieces.append((lo, hi, part[0] == "[", part[-1] == "]"))
        return (is_domain if claim["of"] == "domain" else is_range)(self, pieces)


def faults_in(question, case):
    """How the oracle's marks differ from the question's key."""
    oracle, claim = Oracle(case), question["claim"]
    if question["options"]:
        options = list(zip(question["fillers"], question["options"], strict=True))
        key = question["answer"]
    else:
        keys = [question["answer"], *(slip["key"] for slip in question["slips"])]
        options, key = [(each["text"], each["latex"] or "") for each in keys], 0
        if question["way"] in ("number", "click") and not oracle.means(
            options[0][0], keys[0]["approx"]
        ):
            return [f"{options[0][0]} is not {keys[0]['approx']}"]
    return [
        f"{shown or filler} is marked {position == key}"
        for position, (filler, shown) in enumerate(options)
        if bool(oracle.is_true(claim, filler, shown)) != (position == key)
    ]
