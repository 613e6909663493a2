"""The picture of the city of Sumer."""
