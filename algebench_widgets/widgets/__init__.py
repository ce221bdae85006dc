"""The Jupyter widgets: traits, messages and export. No mathematics lives here."""
