"""A question as it is shown, and a learner's attempt at it. Prose is text with $...$ maths."""

from typing import Literal

import msgspec

from algebench_widgets.cas.number import Number
from algebench_widgets.formula.tree import Drawable
from algebench_widgets.notation.units import Measure
from algebench_widgets.quiz.claims import Claim
from algebench_widgets.records import Record
from algebench_widgets.wording.worked import WorkedSolution

InputType = Literal["choice", "number", "formula", "click", "sketch"]
# How a typed answer is compared with its key: see answer_tests.py.
AnswerTest = Literal["number", "formula", "equation", "antiderivative"]
Source = Literal["rules", "teacher", "model"]
Verdict = Literal["correct", "incorrect", "skipped"]
Range = tuple[float, float]

CONSTANT_OF_INTEGRATION = "C"


class Distractor(Record, frozen=True):
    """A wrong answer that learners type or click, and what to tell them."""

    key: Number
    feedback: str


class AnswerBox(Record, frozen=True):
    """What it takes to read a typed answer. It says nothing of the key."""

    test: AnswerTest
    variable: str
    # The LaTeX of each letter that an answer may use.
    symbols: dict[str, str]
    # Those of them that stand for the height in an equation.
    heights: tuple[str, ...] = ()
    # The unit of a number that is typed with none. Any unit that measures the same will do.
    unit: Measure | None = None


class Frame(Record, frozen=True):
    x_range: Range
    y_range: Range


class Dot(Record, frozen=True):
    x: float
    y: float
    # "former" marks where a point lay before a slide or a transform.
    look: Literal["solid", "hollow", "former"] = "solid"


class Slide(Record, frozen=True):
    """A parameter that moves from the question's value to this one."""

    parameter: str
    latex: str
    to: float


class SecondCurve(Record, frozen=True):
    """A second curve, such as a tangent or the shifted graph. `label` is LaTeX."""

    curve: Drawable
    label: str
    stretch: Range


class Reveal(Record, frozen=True):
    """What the axes show once a question is answered."""

    stretches: tuple[Range, ...] = ()
    dots: tuple[Dot, ...] = ()
    # Upright and level asymptotes, and other levels that bound the curve.
    walls: tuple[float, ...] = ()
    levels: tuple[float, ...] = ()
    companion: SecondCurve | None = None
    slide: Slide | None = None
    # Axes to change to, where the question's own cannot hold all this.
    frame: Frame | None = None
    # The ends of a domain or a period, which must not look like asymptotes.
    edges: tuple[float, ...] = ()


class Question(Record, frozen=True):
    """One question. `answer` counts from 0 among `options`, or is the key if there are none.

    A key always has `text`, and has `latex` only if it is a form that a learner could read.
    """

    id: str
    kind: str
    prompt: str
    options: tuple[str, ...]
    answer: int | Number
    explanation: str
    checked: bool
    way: InputType = "choice"
    hint: str = ""
    source: Source = "rules"
    round: int = 1
    claim: Claim | None = None
    # The claim in words, for a question whose wording the checker did not write.
    checked_as: str = ""
    # The parameter values at which it was set, and the end of the prompt that states them.
    values: dict[str, float] = msgspec.field(default_factory=dict)
    given: str = ""
    # These three run parallel to `options`: what to say, what fills the claim, what to draw.
    feedback: tuple[str, ...] = ()
    fillers: tuple[str, ...] = ()
    graphs: tuple[Drawable, ...] = ()
    graph_frame: Frame | None = None
    # The known wrong answers of a question that has no options.
    slips: tuple[Distractor, ...] = ()
    # How far a click may miss. A typed number may miss by this, or by its third figure.
    tolerance: float = 0.0
    frame: Frame | None = None
    reveal: Reveal = Reveal()
    # Numbers in a model's hint, feedback or explanation that the analysis does not bear out.
    unsupported_numbers: tuple[str, ...] = ()
    # For a typed answer: how it is read, where a formula is compared with the key, and the
    # parameters whose values it may put in.
    box: AnswerBox | None = None
    probes: tuple[float, ...] = ()
    fixed: tuple[str, ...] = ()
    # The facts that its prompt, options, feedback and explanation give away: see facts.py.
    tells: tuple[str, ...] = ()
    # The steps to the answer, for after it is given.
    solution: WorkedSolution | None = None


class Attempt(Record, frozen=True):
    """A learner's one attempt at a question. `time` is in ISO 8601, UTC."""

    question_id: str
    choice: str
    verdict: Verdict
    time: str
    option: int | None = None
    # The click, or the points of the sketch.
    points: tuple[tuple[float, float], ...] = ()
    feedback: str = ""
    hinted: bool = False
