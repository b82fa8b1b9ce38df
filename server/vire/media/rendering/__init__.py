"""Cutting clips out of files and encoding them, in a child process."""
