"""Typesetting with no browser and no LaTeX. Importing this needs the `paper` extra."""

from importlib.util import find_spec

from algebench_widgets.errors import MissingExtraError

if not all(map(find_spec, ("typst", "latex2mathml", "pypdf"))):
    raise MissingExtraError.needed_for("Writing a picture or a PDF", "paper")
