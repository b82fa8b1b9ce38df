"""Grouping shots into scenes."""

from vire.analysis.scenes.finder import find_scenes

__all__ = ["find_scenes"]
