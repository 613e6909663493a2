"""Values as msgpack."""
