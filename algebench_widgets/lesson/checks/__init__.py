"""The checks that every proposal goes through, whoever made it."""
