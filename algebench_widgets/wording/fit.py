"""What is said of a fit to data."""

from algebench_widgets.wording.phrase import Template


class Verdict(Template):
    CHI_SQUARE = "χ² = {chi_square} on {freedom} degrees of freedom."
    SCATTER = "The root-mean-square residual is {rms}. The uncertainties come from that scatter."
    POOR = "That is a poor fit for these error bars, so do not trust the uncertainties."
    OUTSIDE = "Points outside the domain were left out: {count}."


class Failure(Template):
    FAILED = "The fit failed: {why}."

    NO_DATA = "there are no data. Give them as data=(xs, ys)"
    SIDE_VIEW = "the data belong to the view along {x}, so open that one"
    NOTHING_FREE = "the formula has no slider to move"
    TOO_FEW = "it takes at least {needed} points in the domain, and there are {count}"
    NO_VALUE = "the formula has no value at the data point {x} = {at}"
    UNSETTLED = "the search did not settle. Move the sliders nearer to the data, and try again"
    IDLE = "the data do not determine {names}. Move the sliders nearer to the data, or fix it"
    DEPENDENT = "the data cannot tell {names} apart. Fix one of them with sliders="
