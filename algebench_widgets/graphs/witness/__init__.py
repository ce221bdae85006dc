"""A model's reading of a picture, held against what the pixels show."""
