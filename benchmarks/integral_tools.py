"""The tools that integrate, on random regions: against mpmath, and the page against the kernel.

python -m benchmarks.integral_tools [--count N] [--seed N]
"""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.tools.integral_oracle import random_case, verdicts
from tests.tools.on_page import differences, solved


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=70, help="regions, each given all five tools")
    parser.add_argument("--seed", type=int, default=1000, help="the first seed")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    cards = []
    for seed in range(options.seed, options.seed + options.count):
        case = random_case(seed)
        target, found = solved(case.text, case.tools, case.other)
        cards += [(target, *each) for each in found.items()]
        for result, verdict in verdicts(case, found).items():
            counts[verdict if verdict in ("right", "unknown") else "wrong"] += 1
            if verdict != "right":
                print(f"seed {seed}, {case.text}, {result}: {verdict}", flush=True)
    with TemporaryDirectory() as folder:
        unlike = differences(cards, Path(folder))
    for each in unlike:
        print(f"{each!s:.200}")
    print(*(f"{counts[verdict]} {verdict}" for verdict in ("right", "unknown", "wrong")), sep=", ")
    print(f"{len(unlike)} quantities differ between the page and the kernel, in {len(cards)} cards")


if __name__ == "__main__":
    main()
