"""Opt-in language models, which choose and phrase but never compute.

model.py makes a call. proposer.py asks for a lesson or for questions, tutor/ answers a learner,
and vision/ reads a picture. client.py and failures.py import DSPy, once a model is called.
"""
