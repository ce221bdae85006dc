"""The tools of limits and derivatives against mpmath, on more functions than the tests can afford.

Each function has a corner, cusp, pole, hole, jump or edge. Give a count to run fewer or more.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.tools.on_page import differences, solved
from tests.tools.point_oracle import agrees, expected, random_case
from tests.tools.test_point_questions import marks, questions_on

QUIZZED = 1 / 5


def main(count: int) -> None:
    found, wrong, asked, miskeyed = [], [], 0, []
    for seed in range(count):
        case = random_case(seed)
        target, tools = solved(case.text, case.tools)
        found += [(target, *each) for each in tools.items()]
        wrong += [
            (case.text, name, case.tools[name])
            for name, each in tools.items()
            if not agrees(each.results, expected(case, name))
        ]
        for question in questions_on(case) if seed < count * QUIZZED else ():
            asked += 1
            key, *others = marks(case, question)
            miskeyed += [(case.text, question.prompt)] * (not key or any(others))
    with TemporaryDirectory() as folder:
        unlike = differences(found, Path(folder))
    for fault in (*wrong, *miskeyed, *unlike):
        print(fault)
    print(f"Results that differ from the oracle's: {len(wrong)} of {len(found)}")
    print(f"Questions that it marks otherwise: {len(miskeyed)} of {asked}")
    print(f"Numbers on which the page and the kernel differ: {len(unlike)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 180)
