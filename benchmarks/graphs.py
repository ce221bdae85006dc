"""Speed, memory and accuracy of `extract_evidence`, on generated pictures.

python -m benchmarks.graphs [--seed N] [--count N]
"""

import argparse
import io
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

from PIL import Image
from rapidocr import RapidOCR

from algebench_widgets.graphs import extract_evidence
from tests.graphs.generator import TIERS, Look, draw_scene, faults, make_case, make_scene, on_a_page

CONFIDENT = 0.8
_PEAK_MEMORY = """
import sys
from algebench_widgets import extract_evidence
extract_evidence(sys.argv[1])
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def as_png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def warm_seconds(read: Callable[[bytes], object], picture: bytes) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        read(picture)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def peak_megabytes(picture: bytes) -> str:
    """Of a fresh process that reads one picture. Linux only."""
    if sys.platform != "linux":
        return "n/a"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "graph.png")
        path.write_bytes(picture)
        kibibytes = subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY, path])
    return f"{int(kibibytes) * 1024 / 1e6:.0f}"


def show_speed() -> None:
    """Against RapidOCR's own pipeline, which only finds and reads the text of the same picture."""
    scene = make_scene("jump", Random(1))
    graph, sharp = draw_scene(scene, Look(zoom=1.5)), Look(zoom=3)
    pictures = {
        "graph": graph,
        "4K, small graph": on_a_page(graph, Look(zoom=1.5), (3840, 2160)),
        "4K, large graph": on_a_page(draw_scene(scene, sharp), sharp, (3840, 2160)),
    }
    baseline = RapidOCR(params={"Global.log_level": "error"})
    print("picture                pixels  seconds  text alone  ratio  peak MB")
    for name, image in pictures.items():
        picture = as_png(image)
        ours, theirs = warm_seconds(extract_evidence, picture), warm_seconds(baseline, picture)
        print(
            f"{name:<18}{f'{image.width}×{image.height}':>11}{ours:>9.2f}{theirs:>12.2f}"
            f"{ours / theirs:>7.2f}{peak_megabytes(picture):>9}"
        )


def show_accuracy(seeds: range) -> None:
    print(f"\nSeeds {seeds[0]} to {seeds[-1]}")
    print(f"{'tier':<12}right  unclear  wrong  confidently wrong  median seconds")
    for tier in TIERS:
        tally: Counter[str] = Counter()
        times = []
        for seed in seeds:
            case = make_case(tier, seed)
            picture = as_png(case.image)
            start = time.perf_counter()
            evidence = extract_evidence(picture)
            times.append(time.perf_counter() - start)
            verdicts = set(faults(case.truth, evidence.to_dict()).values())
            tally["wrong" if "wrong" in verdicts else "unclear" if verdicts else "right"] += 1
            tally["confident"] += "wrong" in verdicts and evidence.confidence >= CONFIDENT
        print(
            f"{tier:<12}{tally['right']:>5}{tally['unclear']:>9}{tally['wrong']:>7}"
            f"{tally['confident']:>19}{statistics.median(times):>16.2f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=110000, help="the first seed")
    parser.add_argument("--count", type=int, default=400, help="pictures in each tier")
    arguments = parser.parse_args()
    show_speed()
    show_accuracy(range(arguments.seed, arguments.seed + arguments.count))


if __name__ == "__main__":
    main()
