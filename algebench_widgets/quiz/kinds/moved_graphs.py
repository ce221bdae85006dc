"""Pick the graph of f after a shift, a reflection or a stretch."""

from random import Random

from algebench_widgets.cas.number import Number
from algebench_widgets.formula import drawable
from algebench_widgets.quiz.changes import transformed_tree
from algebench_widgets.quiz.claims import Expression, Transform, Transformed
from algebench_widgets.quiz.decimals import round_step
from algebench_widgets.quiz.draft import Draft
from algebench_widgets.quiz.fairness import is_fair
from algebench_widgets.quiz.kind import Kind
from algebench_widgets.quiz.question import Reveal, SecondCurve
from algebench_widgets.quiz.subject import Subject
from algebench_widgets.quiz.writing.phrases import listed
from algebench_widgets.quiz.writing.pictures import WrongGraph, pictures_of
from algebench_widgets.quiz.writing.transforms import HINT, described_moves, graph_latex


def _families(subject: Subject) -> list[list[Transform]]:
    """Moves that are mistaken for one another."""
    lo, hi = subject.frame.y_range
    across, upward = (float(round_step(extent / 4)) for extent in (subject.width, hi - lo))
    right, left, up, down = (Number.exactly(n).spelling for n in (across, -across, upward, -upward))
    return [
        [Transform(right=right), Transform(right=left), Transform(up=up), Transform(up=down)],
        [
            Transform(squeeze="-1"),
            Transform(stretch="-1"),
            Transform(stretch="-1", squeeze="-1"),
            Transform(),
        ],
        [
            Transform(squeeze="2"),
            Transform(squeeze="1/2"),
            Transform(stretch="2"),
            Transform(stretch="1/2"),
        ],
    ]


def _claims(subject: Subject, chance: Random) -> list[Transformed]:
    moves = [move for family in _families(subject) for move in chance.sample(family, 2)]
    chance.shuffle(moves)
    return [Transformed(move, Expression()) for move in moves if move != Transform()]


def _write(subject: Subject, claim: Transformed, chance: Random) -> Draft | None:
    family = next(family for family in _families(subject) if claim.transform in family)
    wrong_graphs = (
        WrongGraph(
            transformed_tree(move, subject), f"That is the graph of ${graph_latex(subject, move)}$."
        )
        for move in family
        if is_fair(Transformed(move, Expression()), subject)
    )
    true, name = transformed_tree(claim.transform, subject), graph_latex(subject, claim.transform)
    # One frame for the whole family, or the option that fills its axes would be the key.
    whole = subject.frame.x_range
    if any(move.squeeze == "-1" for move in family) and subject.makes_sense(-whole[1]):
        whole = (-max(map(abs, subject.x_range)), max(map(abs, subject.x_range)))
    tallest = max(subject.amount(move.stretch).approx for move in family)
    size = 0.75 * tallest * max(map(abs, subject.frame.y_range))
    size += max(subject.amount(move.up).approx for move in family)
    pictures = pictures_of(subject, true, wrong_graphs, whole, size)
    if pictures is None:
        return None
    return Draft(
        f"Which of these is the graph of ${name}$?",
        pictures.key,
        pictures.distractors,
        HINT,
        f"It is the graph of ${subject.f}$, {listed(described_moves(subject, claim.transform))}.",
        reveal=Reveal(
            (whole,),
            companion=SecondCurve(drawable(true, subject.variable), name, whole),
            frame=pictures.frame,
        ),
        graph_frame=pictures.frame,
    )


KINDS = (Kind("moved-graph", _claims, _write, wait=1.2, derived=True, topics=("transforms",)),)
