"""Options that give nothing away."""

from collections.abc import Iterator

from msgspec.structs import replace

from algebench_widgets.cas.number import parsed
from algebench_widgets.formula import (
    negated,
    number,
    simplified,
    times,
    to_latex,
    to_text,
)
from algebench_widgets.homework.students import hash_of
from algebench_widgets.homework.worksheet import key_prose
from algebench_widgets.quiz import Question, mark_typed


def among_multiples(question: Question, seed: str) -> Question | None:
    """The key among its doubles or halves, of either sign, so that it does not stand out."""
    key = question.answer
    if isinstance(key, int):
        return None
    tree = parsed(key.spelling)
    scaled = times(number(2 if hash_of(seed + question.id) % 2 else 0.5), tree)

    def options() -> Iterator[str]:
        for each in map(simplified, (tree, negated(tree), scaled, negated(scaled))):
            verdict = mark_typed(question, to_text(each)).verdict
            if verdict == ("correct" if each == simplified(tree) else "incorrect"):
                other = replace(question, answer=replace(key, latex=to_latex(each)))
                yield key_prose(other, with_decimal=False)

    texts = tuple(dict.fromkeys(options()))
    if len(texts) < 4:
        return None
    return replace(question, way="choice", options=texts, answer=0, box=None, probes=())


def shuffled(question: Question, seed: str) -> Question:
    """In an order that follows from the options alone, and so says nothing of the key."""
    options, key = question.options, question.answer
    if not isinstance(key, int) or question.kind == "wrong-step":  # its steps are in order
        return question
    if all(each.strip("$").isdecimal() for each in options) and question.source == "rules":
        order = sorted(range(len(options)), key=lambda n: int(options[n].strip("$")))
    else:
        salt = f"{seed} {question.prompt}"
        order = sorted(range(len(options)), key=lambda n: hash_of(f"{options[n]} {salt}"))
    parallel = {
        name: tuple(column[n] for n in order)
        for name in ("options", "feedback", "fillers", "graphs")
        if (column := getattr(question, name))
    }
    return replace(question, answer=order.index(key), **parallel)
