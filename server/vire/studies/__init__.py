"""Timed user studies: topics, plans, participants, judging and reports."""
