"""Opt-in language models, which choose and phrase but never compute."""
