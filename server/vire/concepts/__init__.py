"""Concept vocabularies and their detectors."""
