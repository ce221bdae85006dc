"""Units: reading them, holding a formula's dimensions together, and converting between them."""
