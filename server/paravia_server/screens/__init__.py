"""Views and events as blocks: the map, and all of the games' prose."""
