"""The network that puts pictures and descriptions into one space."""
