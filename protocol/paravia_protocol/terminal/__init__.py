"""Keys in and blocks out, for a terminal at the far end of any connection."""
