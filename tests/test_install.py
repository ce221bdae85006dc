"""The package installs, and runs, outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

FIRST_USE = """
import algebench_widgets as aw
from PIL import Image

assert "site-packages" in aw.__file__
lesson = aw.FunctionAnalysis("x^3/(e^x-1)", timeout=60)
print(round(lesson.report.features.extrema.points[0].location.approx, 4))
lesson.to_html("lesson.html")
try:
    aw.extract_evidence(Image.new("RGB", (300, 200)))
except ImportError as error:
    print(error)
"""


def run(*command, cwd, **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        command, cwd=cwd, env=inherited | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def repository(tmp_path):
    """The working tree as a fresh repository, with nothing built."""
    copy = tmp_path / "repository"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    run("git", "init", cwd=copy)
    run("git", "add", ".", cwd=copy)
    run("git", "-c", "user.name=test", "-c", "user.email=t@example.com", "commit", "-m.", cwd=copy)
    return copy


@pytest.fixture
def path_without_node(tmp_path):
    tools = tmp_path / "tools"
    tools.mkdir()
    for tool in ("git", "sh", "uname"):
        (tools / tool).symlink_to(shutil.which(tool))
    return str(tools)


def test_a_git_url_installs_without_node_and_the_core_needs_no_extra(
    repository, path_without_node, tmp_path
):
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    python = tmp_path / "venv/bin/python"
    install = (python, "-m", "pip", "install", "--no-compile", f"git+{repository.as_uri()}")
    run(*install, cwd=tmp_path, PATH=path_without_node)

    peak, advice = run(python, "-c", FIRST_USE, cwd=tmp_path).splitlines()

    assert peak == "2.8214"
    assert 'pip install ".[graphs]"' in advice
    assert 1_500_000 < (tmp_path / "lesson.html").stat().st_size < 3_000_000


def test_a_wheel_built_from_the_sdist_carries_the_bundle_and_its_notices(repository):
    run(sys.executable, "-m", "build", cwd=repository)

    with zipfile.ZipFile(next(repository.glob("dist/*.whl"))) as wheel:
        assert b"Khan Academy" in wheel.read("algebench_widgets/static/bundle.js")[:2000]
        assert wheel.read("algebench_widgets/static/loader.js")
        assert any(name.endswith("licenses/NOTICE.md") for name in wheel.namelist())
