"""Time `load_session` against a plain `json.loads` loop, and measure the memory it adds.

Usage: python -m benchmarks.sessions [--skip-largest] [--like SESSION.jsonl]

The files are synthetic, and live in a temporary folder. In "typical" ones a line averages
about 9 kB, as in the real sessions that the format is known from. --like adds a file made of
copies of a real session, each with ids of its own. Times are CPU time.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from algebench_widgets.sessions import load_session
from algebench_widgets.sessions.synthetic import SyntheticSession

MB = 10**6
TYPICAL_READ, SHORT_READ = 46_000, 2_000

_ID_START = re.compile(rb'(?<=[uU]uid":")|(?<="msg_)|(?<="toolu_)')

_PEAK_MEMORY = """
import re, sys
from functools import partial
from pathlib import Path
from algebench_widgets import load_session

def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+) kB", Path("/proc/self/status").read_text())[1]) * 1024

before = peak()
load_session(sys.argv[1])
print(peak() - before)
"""


def write_session(path: Path, size: int, longest_read: int) -> None:
    chance = random.Random(0)
    session = SyntheticSession("benchmark")
    with path.open("wb") as file:
        while file.tell() < size:
            for _ in range(10):
                session.prompt()
                session.reply()
                names = [f"/repo/file_{chance.randrange(500)}.py" for _ in range(2)]
                session.read({name: chance.randrange(200, longest_read) for name in names})
                session.reply()
            session.compact()
            file.write(session.take_lines())


def write_copies(path: Path, size: int, source: Path) -> None:
    """A record whose ids were seen before would be passed over, which is quicker."""
    pieces = _ID_START.split(source.read_bytes())
    with path.open("wb") as file:
        while (mark := file.tell()) < size:
            file.write((b"%x" % mark).join(pieces))


def plain_loop(path: Path) -> int:
    resets = previous = 0
    with path.open(encoding="utf-8") as file:
        for line in file:
            usage = json.loads(line).get("message", {}).get("usage", {})
            if cached := usage.get("cache_read_input_tokens"):
                resets += previous - cached > 10_000
                previous = cached
    return resets


def ours(path: Path) -> int:
    return len(load_session(path).resets)


def timed(count_resets: Callable[[Path], int], path: Path) -> tuple[float, int]:
    start = time.process_time()
    resets = count_resets(path)
    return time.process_time() - start, resets


def added_memory(path: Path) -> int:
    """The growth of a fresh process's peak resident size; off Linux, of Python's own heap."""
    if sys.platform == "linux":
        return int(subprocess.check_output([sys.executable, "-c", _PEAK_MEMORY, str(path)]))
    tracemalloc.start()
    load_session(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def measure(label: str, size: int, write: Callable[[Path, int], None], runs: int) -> float:
    with TemporaryDirectory() as folder:
        path = Path(folder, "session.jsonl")
        write(path, size)
        pairs = [(timed(plain_loop, path), timed(ours, path)) for _ in range(runs)]
        memory = added_memory(path)
    plain, expected = min(pair[0] for pair in pairs)
    loaded, found = min(pair[1] for pair in pairs)
    if found != expected:
        raise SystemExit(f"load_session found {found} resets, and the plain loop {expected}")
    print(f"{label:22}{plain:11.2f} s{loaded:12.2f} s{plain / loaded:9.1f}×{memory / MB:11.0f} MB")
    return loaded


def main() -> None:
    parser = argparse.ArgumentParser(description="Benchmark load_session.")
    parser.add_argument("--skip-largest", action="store_true", help="leave out the 2 GB file")
    parser.add_argument("--like", type=Path, help="a real session, whose lines are timed too")
    options = parser.parse_args()
    write_typical = partial(write_session, longest_read=TYPICAL_READ)
    print(f"{'file':22}{'json.loads':>13}{'load_session':>14}{'faster':>10}{'added memory':>14}")
    typical = measure("200 MB, typical", 200 * MB, write_typical, runs=5)
    measure(
        "200 MB, short lines", 200 * MB, partial(write_session, longest_read=SHORT_READ), runs=2
    )
    if options.like:
        measure("200 MB, real lines", 200 * MB, partial(write_copies, source=options.like), runs=7)
    if not options.skip_largest:
        largest = measure("2 GB, typical", 2000 * MB, write_typical, runs=3)
        print(f"Ten times the size takes {largest / typical:.1f} times as long.")


if __name__ == "__main__":
    main()
