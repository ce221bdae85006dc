"""Each module times one part of the product against a baseline, in the same run."""
