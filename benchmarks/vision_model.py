"""How well a vision model reads generated graphs, by tier, beside the pixels on the same pictures.

    python -m benchmarks.vision_model openai/gpt-5.2 [--count 6] [--seed 0] [--mode auto]

A picture is right if every field of its block is. Each costs one to three calls to the model.
"""

import argparse
import statistics
import time
from collections import Counter
from threading import Event

from algebench_widgets.graphs import Evidence, derive_evidence, load_image, read_picture
from algebench_widgets.graphs.picture import Picture
from algebench_widgets.graphs.study import Study
from algebench_widgets.llm.model import LanguageModel, ModelError
from algebench_widgets.llm.settings import VISION_MODEL_VARIABLE, find_settings
from algebench_widgets.llm.vision import ask_for_reading
from tests.graphs.generator import TIERS, Case, faults, make_case

COLUMNS = ("pixels right", "right", "unclear", "wrong", "disputed", "no reading")


def verdict(case: Case, evidence: Evidence) -> str:
    found = faults(case.truth, evidence.to_dict())
    found.pop("trace", None)  # a block has none
    return "wrong" if "wrong" in found.values() else "unclear" if found else "right"


def trial(client: LanguageModel, case: Case, ask_if_graph: bool) -> tuple[list[str], float]:
    """The columns that one picture counts in, and the seconds that the model took."""
    image = load_image(case.image)
    picture, reading = Picture.of(image), read_picture(image)
    columns = ["pixels right"] if verdict(case, derive_evidence(reading)) == "right" else []
    start = time.perf_counter()
    try:
        said = ask_for_reading(
            client, picture, reading.calibration, Event(), ask_if_graph=ask_if_graph
        )
    except ModelError as error:
        print(f"  {', '.join(case.tags)}: {error}")
        return [*columns, "no reading"], time.perf_counter() - start
    seconds = time.perf_counter() - start
    columns.append(verdict(case, said.claims))
    rows = Study(picture, reading, testimony=said).findings
    if columns[-1] == "wrong" and any(row.status == "disputed" for row in rows):
        columns.append("disputed")
    return columns, seconds


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?", help=f"by default, {VISION_MODEL_VARIABLE}")
    parser.add_argument("--count", type=int, default=6, help="pictures in each tier")
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--mode", choices=["auto", "on"], default="auto")
    options = parser.parse_args(arguments)
    settings = find_settings(options.model, VISION_MODEL_VARIABLE)
    if settings is None or options.count < 1:
        parser.error("name a vision model, and a count of at least 1")
    client, seeds = LanguageModel(settings), range(options.seed, options.seed + options.count)

    lines = [f"{'tier':<12}pictures" + "".join(f"{name:>14}" for name in (*COLUMNS, "median s"))]
    for tier in TIERS:
        trials = [trial(client, make_case(tier, seed), options.mode == "auto") for seed in seeds]
        counts = Counter(column for columns, _ in trials for column in columns)
        cells = "".join(f"{counts[name]:>14}" for name in COLUMNS)
        seconds = statistics.median(seconds for _, seconds in trials)
        lines.append(f"{tier:<12}{len(trials):>8}{cells}{seconds:>14.1f}")
    print(settings.name, *lines, sep="\n")
    print('"disputed" counts the wrong readings that the pixels flagged.')


if __name__ == "__main__":
    main()
