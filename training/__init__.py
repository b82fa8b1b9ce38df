"""Scripts that fit the small models that ship with VIRE."""
