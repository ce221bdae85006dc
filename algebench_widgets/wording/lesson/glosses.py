"""What a symbol does in the formula."""

from algebench_widgets.wording.phrase import Template


class Gloss(Template):
    INPUT = "the input"
    PLACE = "sets where the problem is posed"
    LEVEL = "the level that the curve approaches"
    INTERCEPT = "the value at ${x} = 0$"
    PEAK_HEIGHT = "the height of the peak"

    # Named as the roles are.
    SCALE = "scales the curve vertically"
    OFFSET = "moves the whole curve up or down"
    SHIFT = "slides the curve left or right"
    STRETCH = "stretches the curve horizontally"
    FREQUENCY = "sets how fast it oscillates"
    PHASE = "sets the phase of the wave"
    SWITCH = "sets where one piece hands over to the next"
    WIDTH = "sets the width"

    AMPLITUDE = "sets the amplitude"
    POWER_OF = "sets the power of ${part}$"
    A_POWER = "sets the power of one factor"
    SLOPE = "sets the slope"
    SLOPE_AT_ZERO = "sets the slope at ${x} = 0$"
    BEND = "sets how sharply the parabola bends"
    VERTICAL_STRETCH = "stretches the curve vertically"
    SIZE_OF = "sets the size of the ${part}$ term"
    A_SIZE = "scales one term"
    DECAY = "sets how fast it decays"
    GROWTH = "sets how fast it grows"
    DECAY_OF = "sets how fast ${part}$ decays"
    GROWTH_OF = "sets how fast ${part}$ grows"
    A_RATE = "sets how fast the exponential changes"
    PASSAGE = "sets how fast it passes from one level to the other"
    LEVELLING = "sets how fast it levels off"
    HEIGHT_OF = "sets the height of the {noun}"
    MOVES_LEFT = "a larger value moves {things} to the left"
    MOVES_RIGHT = "a larger value moves {things} to the right"
    MOVES = "moves {things}"
    SHAPES_THROUGH = "shapes the curve through ${part}$"
    SHAPES = "changes the shape of the curve"

    BOTH = "{first} and {second}"
    TALLER = "{gloss}; larger is taller"
    FLATTER = "{gloss}; larger is flatter"
    FASTER = "{gloss}; larger is faster"
    SLOWER = "{gloss}; larger is slower"
    NARROWER = "{gloss}; larger is narrower"
    WIDER = "{gloss}; larger is wider"


class Moved(Template):
    """What a parameter moves."""

    THE_ONLY = "the {noun}"
    ALL = "the {noun}s"
    ONE = "one of the {noun}s"
    SOME = "some of the {noun}s"
    FAR_LEVEL = "the level far out"
