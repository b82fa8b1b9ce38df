"""Detectors for the picture, learned from a few examples."""
