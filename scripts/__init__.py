"""Tools for building, testing and measuring the package."""
