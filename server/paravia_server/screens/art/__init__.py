"""The pictures: the map of a realm, the city of Sumer, and charts."""
