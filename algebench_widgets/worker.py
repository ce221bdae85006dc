"""Start the CAS's worker process. It imports nothing of ours, so that it can run first."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

# -P keeps a teacher's own random.py or flint.py, in the working folder, from being imported.
COMMAND = (sys.executable, "-P", "-m", "algebench_widgets.cas.runners.serve")

_started_ahead: list["subprocess.Popen[bytes]"] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_started_ahead.clear)


def start_ahead() -> None:
    """Let the first worker load on another core, while this process imports the rest."""
    with suppress(OSError):  # the first query reports it
        _started_ahead.append(start_worker(COMMAND))


def start_worker(command: Sequence[str]) -> "subprocess.Popen[bytes]":
    if command == COMMAND and _started_ahead and (ahead := _started_ahead.pop()).poll() is None:
        return ahead
    paths = [path for path in sys.path if path and path != os.getcwd()]
    # Run from a checkout, the worker must not find some other installed copy first.
    if (home := str(Path(__file__).parents[1])) not in paths:
        paths.insert(0, home)
    return subprocess.Popen(
        command,
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(paths), "OPENBLAS_NUM_THREADS": "1"},
        # Jupyter interrupts a kernel's whole process group, idle worker and all.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
