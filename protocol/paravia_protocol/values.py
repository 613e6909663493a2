"""The bases of blocks, controls and scenes, which msgspec compares and encodes for the page."""

from msgspec import Struct


class Value(Struct, frozen=True):
    """A value never changes. `msgspec.structs.replace` makes a changed copy."""


class Tagged(Value, frozen=True, tag_field="kind", tag=str.lower):
    """The page tells these apart by a `kind`, which is the class's name in lower case."""
