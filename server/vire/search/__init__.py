"""The in-memory snapshot, its experts, fusion and browsing."""
