"""Opt-in language models, which choose and phrase but never compute.

model.py makes a call, proposer.py asks for a lesson or for questions, wire.py reads the reply,
and tutor/ answers a learner. Only client.py imports DSPy, and only once a model is called.
"""
