"""What leaves VIRE as a file."""
