"""A figure is scales and layers."""
