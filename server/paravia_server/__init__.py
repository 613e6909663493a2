"""Everything that waits, stores or listens."""
