"""The values that are stored. Their field names are the stored keys, and never change."""
