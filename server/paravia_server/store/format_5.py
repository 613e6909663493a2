"""The part of the migration to format 5 that reads a table's record. It never changes."""

import msgpack


def edition(packed: bytes) -> str:
    """Return the edition that the record names, or nothing if it is damaged."""
    try:
        return str(msgpack.unpackb(packed)["terms"]["edition"])
    except (ValueError, LookupError, TypeError, msgpack.UnpackException):
        return ""
