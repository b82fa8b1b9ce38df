"""Subtitles: finding them beside a video, and reading them from files and streams."""
