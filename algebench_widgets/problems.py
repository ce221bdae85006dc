"""`work_out`: read a problem, have the CAS work it, and give the solution its words."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any, Never

from msgspec.structs import asdict, replace

from algebench_widgets.analysis import check_timeout
from algebench_widgets.cas import ask, warm_up
from algebench_widgets.cas.queries.solution import SolutionQuery
from algebench_widgets.cas.steps.solution import Result, Step, Working
from algebench_widgets.cas.unknown import Unknown
from algebench_widgets.errors import UnknownNameError
from algebench_widgets.figure.text import plain_maths, plain_prose
from algebench_widgets.formula import Formula, check_values, to_sympy, to_text
from algebench_widgets.formula.problems import Problem, read_problem
from algebench_widgets.wording import why_unknown
from algebench_widgets.wording.solution import conclusion, remarks
from algebench_widgets.wording.steps import WORDS, sentence
from algebench_widgets.wording.worked import WorkedSolution

if TYPE_CHECKING:
    import sympy

_KEYWORDS = ("problem", "values", "timeout")


class Solution(Result, frozen=True):
    """An answer and its checked steps. It prints, and displays in a notebook."""

    @property
    def expr(self) -> "sympy.Expr | None":
        """The answer in SymPy, an antiderivative without its constant. None if there is none."""
        import sympy

        answer = self.answer
        if answer is None or answer.kind in ("none", "diverges"):
            return None
        if answer.kind in ("+inf", "-inf"):
            return sympy.oo if answer.kind == "+inf" else -sympy.oo
        return sympy.Float(answer.approx) if answer.tree is None else to_sympy(answer.tree)

    @property
    def headline(self) -> str:
        """The problem and its answer, in LaTeX."""
        return f"{self.problem.latex()} {conclusion(self)}"

    def to_dict(self) -> dict[str, Any]:
        """As JSON data. The steps are in reading order; `depth` counts the asides around each."""
        answer = self.answer and {
            "kind": self.answer.kind,
            "latex": self.answer.latex,
            "approx": self.answer.approx,
            "text": self.answer.tree and to_text(self.answer.tree),
        }
        domain = self.answer and self.answer.domain
        return {
            "kind": self.problem.__struct_config__.tag,
            "variable": self.problem.variable,
            "problem": self.problem.latex(),
            "status": "resolved" if answer else "unresolved",
            "reason": self.unknown and why_unknown(self.unknown),
            "answer": answer
            and answer | ({"domain": [each.to_dict() for each in domain]} if domain else {}),
            "assumptions": [to_text(each) for each in self.conditions],
            "remarks": list(remarks(self)) if answer else [],
            "steps": [
                {
                    "rule": step.rule,
                    "name": WORDS[step.rule].name,
                    "text": sentence(step),
                    "latex": step.equation,
                    "checked": True,
                    "depth": depth,
                }
                for depth, step in _in_reading_order(self.working)
            ],
        }

    def to_latex(self) -> str:
        """The whole solution as the body of a LaTeX document that loads amsmath."""
        return WorkedSolution.of(self).document

    def __str__(self) -> str:
        head = [plain_maths(self.headline), *map(plain_prose, remarks(self))]
        return "\n".join([*head, *([""] if self.working else []), *_as_text(self.working)])

    def __repr__(self) -> str:
        return str(self)

    def _repr_markdown_(self) -> str:
        head = "\n\n".join([f"$${self.headline}$$", *remarks(self)])
        return "\n".join([head, "", *_as_markdown(self.working)])


def work_out(
    problem: Any,
    *,
    values: Mapping[Any, float] | None = None,
    timeout: float | None = None,
    **unknown: Never,
) -> Solution:
    r"""Work out a limit, a derivative or an integral, in steps that are each checked.

    >>> work_out(r"\int_0^2 x^2 dx").to_dict()["answer"]["latex"]
    '\\frac{8}{3}'

    `problem` may also be "dy/dx of x^2 + y^2 = 25 at (3, 4)", or "dy/dt of … when dx/dt = 2".
    It is text, LaTeX, or a SymPy Limit, Derivative or Integral. Parameters stay letters,
    and the answer states what it assumes of them; `values` gives them the numbers at which it
    must hold, and at which its decimal is taken. `timeout` is the budget in seconds, 3 by default.
    A problem that cannot be worked out is "unresolved", which never means that it has no answer.
    """
    for name in unknown:
        raise UnknownNameError.among("keyword", name, _KEYWORDS)
    # A lesson on a plain formula imports this module, and needs neither.
    from algebench_widgets.cas.queries.curve import ImplicitQuery
    from algebench_widgets.formula.plane.rates import ImplicitDerivative, read_implicit

    warm_up()
    read = (
        problem if isinstance(problem, Problem) else read_implicit(problem) or read_problem(problem)
    )
    letters = Formula("", read.tree, "", read.variable, (read.variable, *read.parameters))
    given = check_values(letters, values)
    is_implicit = isinstance(read, ImplicitDerivative)
    query = ImplicitQuery(read, given) if is_implicit else SolutionQuery(read, given)  # type: ignore[arg-type]
    found = ask(query, check_timeout(timeout))
    if isinstance(found, Unknown):
        return Solution(read, unknown=found)
    return Solution(**asdict(replace(found, problem=read) if is_implicit else found))


def _in_reading_order(working: Working | None, depth: int = 0) -> Iterator[tuple[int, Step]]:
    for step in working.steps if working else ():
        for aside in step.asides:
            yield from _in_reading_order(aside, depth + 1)
        yield depth, step


def _said(step: Step) -> tuple[str, str]:
    """The rule's name and the sentence, which is left out if it only repeats the name."""
    name, text = WORDS[step.rule].name, sentence(step)
    return f"{name}.", "" if text == f"{name}." else text


def _as_text(working: Working | None) -> Iterator[str]:
    if working is None:
        return
    yield plain_maths(working.start)
    for step in working.steps:
        yield "    " + plain_prose(" ".join(_said(step)))
        yield from ("    │ " + line for aside in step.asides for line in _as_text(aside))
        if step.line:
            yield plain_maths(step.line)


def _as_markdown(working: Working | None) -> Iterator[str]:
    for number, step in enumerate(working.steps if working else (), start=1):
        name, text = _said(step)
        body = [text]
        for aside in step.asides:
            body += ["", *(f"> {line}" for line in _as_markdown(aside))]
        start = working.start if working and number == 1 else ""
        if step.line:
            body += ["", rf"$\displaystyle {start} {step.line}$"]
        elif start:
            body += ["", rf"$\displaystyle {start}$"]
        yield f"{number}. **{name}** {body[0]}"
        yield from (f"    {line}" for line in (*body[1:], ""))
