"""The page's TypeScript under Node, so that a test can hold it to Python."""

import json
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[1]
_BUILD = """require("esbuild").buildSync({
  stdin: { contents: process.argv[1], resolveDir: "." },
  bundle: true, platform: "node", outfile: process.argv[2] })"""


def node_script(entry, folder):
    """Bundle a script that reads JSON and prints JSON. Call the result with its input's keys."""
    bundle = folder / "script.cjs"
    subprocess.run(["node", "-e", _BUILD, entry, bundle], cwd=ROOT, check=True)

    def run(**job):
        done = subprocess.run(["node", bundle], input=json.dumps(job).encode(), capture_output=True)
        assert done.returncode == 0, done.stderr.decode()[-1500:]
        return json.loads(done.stdout)

    return run
