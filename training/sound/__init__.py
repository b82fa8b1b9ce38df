"""Fits the scales of the sound features, and the built-in sound concepts."""
