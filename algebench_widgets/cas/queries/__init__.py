"""The questions that the CAS answers, one to a file. See `cas/query.py`."""
