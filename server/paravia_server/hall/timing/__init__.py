"""The time of day, the scheduler, time zones and lengths of time."""
