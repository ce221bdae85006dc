"""Read a formula as people type and paste it."""
