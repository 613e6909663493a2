"""The ways in. A door turns a connection into a `Line`, and holds no game logic."""
