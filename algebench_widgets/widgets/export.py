"""One HTML file that runs a widget's page with no kernel and no network."""

import html
import json
from collections.abc import Mapping
from pathlib import Path

from algebench_widgets.files import PathLike, warn_if_misnamed, write_atomically
from algebench_widgets.widgets.bundle import bundle_source

EXPORT_VERSION = 1

# The policy has the browser itself enforce that the file loads nothing from outside.
_TEMPLATE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; \
script-src 'unsafe-inline' blob:; style-src 'unsafe-inline'; img-src data: blob:; font-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="algebench-export" content="{version}">
<title>{title}</title>
</head>
<body style="max-width: 1200px; margin: 0 auto; padding: min(12px, 1vw)">
<main id="page"><noscript>This page needs JavaScript.</noscript></main>
<script type="application/json" id="traits">{traits}</script>
<script type="application/json" id="bundle">{bundle}</script>
<script type="module">
const read = (id) => JSON.parse(document.getElementById(id).textContent);
const code = new Blob([read("bundle")], {{ type: "text/javascript" }});
const {{ renderExported }} = await import(URL.createObjectURL(code));
renderExported(read("traits"), document.getElementById("page"));
</script>
</body>
</html>
"""


def write_page(path: PathLike, title: str, traits: Mapping[str, object]) -> Path:
    written = write_atomically(path, exported_page(title, traits).encode())
    warn_if_misnamed(written, ".html", "Name it .html, so that a browser opens it.", 3)
    return written


def exported_page(title: str, traits: Mapping[str, object]) -> str:
    return _TEMPLATE.format(
        version=EXPORT_VERSION,
        title=html.escape(title),
        traits=_script_json(traits),
        bundle=_script_json(bundle_source()),
    )


def _script_json(value: object) -> str:
    # With no "<" left, no text can close the script element or open a comment in it.
    return json.dumps(value, allow_nan=False, separators=(",", ":")).replace("<", "\\u003c")
