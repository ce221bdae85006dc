"""The saved formats: what each file holds, its version and its migrations.

tests/frozen/formats/ records each one's layout, so no change to a Record alters it unseen.
"""
