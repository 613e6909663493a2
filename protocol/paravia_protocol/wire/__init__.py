"""The msgpack encoding of values, and the messages and client of the bot protocol."""
