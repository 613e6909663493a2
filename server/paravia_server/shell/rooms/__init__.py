"""The places where a person can be."""
