"""Shot boundary detection."""
