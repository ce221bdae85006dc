"""Real small models, served on loopback by `transformers serve`. Run by `make test-model`.

They are too small to write a lesson or read a graph, so they try the transport and what
becomes of nonsense. TEST_TEXT_MODEL and TEST_VISION_MODEL name others from Hugging Face, and
TEST_MODEL_VENV the environment that holds torch and transformers.
"""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.llm.scripted_server import DUMMY_KEY

TOOLS = Path(os.environ.get("TEST_MODEL_VENV", sys.prefix)) / "bin"
START_SECONDS = 600
DOWNLOAD = """
import sys, huggingface_hub
print(huggingface_hub.snapshot_download(sys.argv[1], allow_patterns=sys.argv[2:]))
"""


@dataclass
class ServedModel:
    name: str
    url: str

    def configure(self, monkeypatch):
        monkeypatch.setenv("ALGEBENCH_API_BASE", self.url)
        monkeypatch.setenv("ALGEBENCH_API_KEY", DUMMY_KEY)


@pytest.fixture(scope="module")
def text_model(tmp_path_factory):
    name = os.environ.get("TEST_TEXT_MODEL", "HuggingFaceTB/SmolLM2-135M-Instruct")
    with serving(name, tmp_path_factory.mktemp("text")) as model:
        yield model


@pytest.fixture(scope="module")
def vision_model(tmp_path_factory):
    name = os.environ.get("TEST_VISION_MODEL", "HuggingFaceTB/SmolVLM-256M-Instruct")
    with serving(name, tmp_path_factory.mktemp("vision")) as model:
        yield model


@contextmanager
def serving(name, folder):
    if not (TOOLS / "transformers").exists():
        pytest.skip("Run `make test-model`, which installs torch and transformers.")
    download = [TOOLS / "python", "-c", DOWNLOAD, name, "*.json", "*.safetensors", "*.txt"]
    weights = subprocess.run(download, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()
    # The server takes a model by the name of its folder.
    short_name = name.rpartition("/")[2]
    (folder / short_name).symlink_to(weights)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [TOOLS / "transformers", "serve", short_name, "--dtype", "float32"]
    log = folder / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [*command, "--host", "127.0.0.1", "--port", str(port)],
            cwd=folder,
            env=os.environ | {"HF_HUB_OFFLINE": "1"},
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    try:
        wait_until_listening(server, port, log)
        yield ServedModel(short_name, f"http://127.0.0.1:{port}/v1")
    finally:
        server.kill()
        server.wait()


def wait_until_listening(server, port, log):
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            socket.create_connection(("127.0.0.1", port), timeout=1).close()
            return
        except OSError:
            time.sleep(0.5)
    pytest.fail(f"The model server did not start:\n{log.read_text()[-2000:]}")
