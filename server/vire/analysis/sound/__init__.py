"""Pure functions on sound: where speech is, who speaks, and which microphone heard it."""
