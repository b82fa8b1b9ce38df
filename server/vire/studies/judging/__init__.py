"""Which of a study's answers are relevant."""
