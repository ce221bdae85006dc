"""Domain and range, answered offline from generated pictures and marked against their truth.

python -m benchmarks.graph_answers [--count N] [--seed N]
"""

import argparse
from collections import Counter

from algebench_widgets.graphs import read_picture
from algebench_widgets.graphs.answers import answer
from algebench_widgets.graphs.corrections import Corrected
from tests.graphs.generator import make_case
from tests.graphs.true_answers import mark


def marks(tier: str, seeds: range) -> Counter[str]:
    counts: Counter[str] = Counter()
    for seed in seeds:
        case = make_case(tier, seed)
        state = Corrected.of(read_picture(case.image))
        counts[mark(case, "domain", answer(state, "What is the domain?").final)] += 1
        counts[mark(case, "range", answer(state, "What is the range?").final)] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=400, help="pictures in each tier")
    parser.add_argument("--seed", type=int, default=110000, help="the first seed")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.count)
    tiers = {tier: marks(tier, seeds) for tier in ("easy", "medium", "hard")}
    print(f"{'tier':<8}{'answers':>8}{'right':>7}{'unclear':>9}{'wrong':>7}{'share right':>13}")
    for tier, counts in (*tiers.items(), ("all", sum(tiers.values(), Counter[str]()))):
        print(
            f"{tier:<8}{counts.total():>8}{counts['right']:>7}{counts['unclear']:>9}"
            f"{counts['wrong']:>7}{counts['right'] / counts.total():>13.1%}"
        )


if __name__ == "__main__":
    main()
