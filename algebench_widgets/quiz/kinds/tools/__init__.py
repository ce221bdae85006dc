"""The kinds that a tool brings, in a file named after it. They need no registering.

They are asked while the tool is open, or when `kinds=` names them. What they share is in
writing/constructions.py.
"""
