"""What the rest of the hall runs on: shared services, presence, rate limits and saving."""
