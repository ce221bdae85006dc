"""How the JavaScript reaches the page: once per kernel where the host allows, else inline."""

import hashlib
import os
import sys
from functools import cache
from pathlib import Path

import traitlets
from anywidget import AnyWidget

STATIC = Path(__file__).parents[1] / "static"
BUNDLE = STATIC / "bundle.js"
HOT_RELOAD = os.environ.get("ANYWIDGET_HMR") == "1"

if not BUNDLE.exists():
    raise ImportError(
        "The widgets' JavaScript has not been built. In the algebench-widgets folder, run: "
        "pip install . (or npm run build)"
    )


def _host_shares_models() -> bool:
    if HOT_RELOAD or os.environ.get("ALGEBENCH_INLINE") == "1":
        return False
    marimo = sys.modules.get("marimo")
    return not ("google.colab" in sys.modules or (marimo and marimo.running_in_notebook()))


SHARED = _host_shares_models()


@cache
def bundle_source() -> str:
    return BUNDLE.read_text(encoding="utf-8")


def widget_module() -> str | Path:
    """What each widget carries as its `_esm`."""
    if HOT_RELOAD:
        return BUNDLE  # anywidget watches a path, but then never frees a widget
    return (STATIC / "loader.js").read_text(encoding="utf-8") if SHARED else bundle_source()


class SharedBundle(AnyWidget):
    """An invisible model that carries the bundle for every widget in the kernel."""

    _esm = (STATIC / "preload.js").read_text(encoding="utf-8")
    # Packed and binary, it is two fifths of what a reloaded page would wait for as text.
    gzipped = traitlets.Bytes().tag(sync=True)
    digest = traitlets.Unicode().tag(sync=True)


@cache
def _open_bundle() -> SharedBundle:
    packed = (STATIC / "bundle.js.gz").read_bytes()
    digest = hashlib.sha256(packed).hexdigest()
    return SharedBundle(gzipped=packed, digest=digest)


def shared_bundle() -> SharedBundle | None:
    if not SHARED:
        return None
    if _open_bundle().comm is None:  # closed, as by Widget.close_all()
        _open_bundle.cache_clear()
    return _open_bundle()
