"""The bases of what is stored, shown and sent, which msgspec copies, compares and hashes."""

from msgspec import Struct


class Value(Struct, frozen=True, cache_hash=True):
    """A value never changes. `msgspec.structs.replace` makes a changed copy."""


class Tagged(Value, frozen=True, tag_field="kind", tag=str.lower):
    """The page tells these apart by a `kind`, which is the class's name in lower case."""


class ListValue(Value, frozen=True, array_like=True):
    """These are small and many, so the page is sent each whole, as a list with no names."""
