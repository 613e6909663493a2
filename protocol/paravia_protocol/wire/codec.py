"""Conversion of typed values to plain data and msgpack, and back.

An order is a map tagged by `do`, and an event is a map tagged by `event`. Readers ignore keys that
they do not know, so a later release can add one.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from functools import cache
from itertools import compress, count
from operator import is_not
from typing import Any, TypeVar, cast, get_args, get_origin

import attrs
import msgpack
from cattrs import BaseValidationError, Converter, transform_error
from cattrs.cols import (
    is_namedtuple,
    namedtuple_dict_structure_factory,
    namedtuple_dict_unstructure_factory,
)
from cattrs.fns import identity
from cattrs.gen import (
    make_dict_structure_fn,
    make_dict_structure_fn_from_attrs,
    make_dict_unstructure_fn,
    make_dict_unstructure_fn_from_attrs,
)
from cattrs.v import format_exception
from msgspec import NODEFAULT, structs
from msgspec.msgpack import Encoder

from paravia_protocol.values import Value
from paravia_protocol.wire.changes import changes
from paravia_rules import Event, Game, Order

T = TypeVar("T")
_PLAIN: tuple[object, ...] = (bool, int, float, str, int | None, float | None, str | None)
_PLAIN += (dict[str, Any], dict[str, Any] | None)  # these hold what is already converted
_NUMBERS = frozenset({bool, int, float})
# This gives the same bytes as `msgpack.packb`, in a third of the time.
pack: Callable[[object], bytes] = Encoder().encode


class CodecError(ValueError):
    """The bytes or data do not hold the value that was asked for."""


def unpack(packed: bytes) -> Any:
    try:
        return msgpack.unpackb(packed)
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise CodecError(f"not msgpack: {error or type(error).__name__}") from error


class Codec:
    """Converts values of any class to and from maps, and tags these orders and events."""

    def __init__(
        self, orders: Iterable[type[Order]] = (), events: Iterable[type[Event]] = ()
    ) -> None:
        self._converter = Converter(unstruct_collection_overrides={tuple: list})
        for kind in (int, bool, str, bytes):
            self._converter.register_structure_hook(kind, _exactly)
        self._converter.register_unstructure_hook_func(_is_plain, identity)
        self._converter.register_unstructure_hook_factory(_is_sequence, _by_items)
        self._converter.register_structure_hook_factory(
            is_namedtuple, namedtuple_dict_structure_factory
        )
        self._converter.register_unstructure_hook_factory(is_namedtuple, _by_fields)
        self._converter.register_structure_hook_factory(_is_value, _value_reader)
        self._converter.register_unstructure_hook_factory(_is_value, _value_writer)
        self._tag(Order, "do", orders)
        self._tag(Event, "event", events)

    def to_data(self, value: object, kind: Any = None) -> Any:
        return self._converter.unstructure(value, kind)

    def from_data(self, data: object, kind: type[T]) -> T:
        try:
            return self._converter.structure(data, kind)
        except BaseValidationError as error:
            fault, _, path = transform_error(error, "", _describe)[0].partition(" @ ")
            raise CodecError(f'"{path.removeprefix(".")}": {fault}') from error
        except (TypeError, ValueError, RecursionError) as error:
            raise CodecError(str(error)) from error

    def encode(self, value: object, kind: Any = None) -> bytes:
        return pack(self.to_data(value, kind))

    def decode(self, packed: bytes, kind: type[T]) -> T:
        return self.from_data(unpack(packed), kind)

    def changes_between(self, old: object, new: object, path: str = "") -> dict[str, Any]:
        """Return the `changes` between two values' data, without converting what they share."""
        if not (isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new)):
            return changes(self.to_data(old), self.to_data(new), path)
        found: dict[str, Any] = {}
        within = path and f"{path}."
        fields = zip(getattr(new, "_fields", count()), old, new, strict=False)
        for key, was, now in compress(fields, map(is_not, old, new)):
            if type(now) not in _NUMBERS:
                found |= self.changes_between(was, now, f"{within}{key}")
            elif was != now:
                found[f"{within}{key}"] = now
        return found

    def _tag(self, base: type, key: str, kinds: Iterable[Any]) -> None:
        readers: dict[str, Callable[[Any, Any], object]] = {}
        writers: dict[type, Callable[[Any], dict[str, Any]]] = {}

        def read(data: object, _: object) -> object:
            tag = data.get(key) if isinstance(data, Mapping) else None
            if not isinstance(tag, str) or tag not in readers:
                raise CodecError(f'"{key}" must be one of {", ".join(readers)}')
            return readers[tag](data, base)

        def write(value: Any) -> dict[str, Any]:
            return {key: value.tag, **writers[type(value)](value)}

        # Registered first, since an order can hold another.
        self._converter.register_structure_hook_func(_is(base), read)
        self._converter.register_unstructure_hook_func(_is(base), write)
        for kind in kinds:
            readers[kind.tag] = make_dict_structure_fn(kind, self._converter)
            writers[kind] = make_dict_unstructure_fn(kind, self._converter)


@cache  # building a codec generates code, which costs many times more than an order
def codec_for(game: Game[Any, Any]) -> Codec:
    return Codec(game.orders, game.events)


def _is_plain(kind: object) -> bool:
    """Return whether values of this type are already plain data, and need no conversion."""
    return kind in _PLAIN


def _is_sequence(kind: object) -> bool:
    return get_origin(kind) is tuple and get_args(kind)[1:] == (...,)


def _by_items(kind: Any, converter: Converter) -> Callable[[Any], Any]:
    """Convert a `tuple[X, ...]` to a list. The hook in cattrs makes a generator for each."""
    convert = converter.get_unstructure_hook(get_args(kind)[0])
    return list if convert is identity else lambda items: list(map(convert, items)) if items else []


def _by_fields(kind: Any, converter: Converter) -> Callable[[Any], Any]:
    if all(map(_is_plain, kind.__annotations__.values())):
        return cast("Callable[[Any], Any]", kind._asdict)
    return namedtuple_dict_unstructure_factory(kind, converter)


def _is_value(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Value)


def _value_reader(kind: type[Value], converter: Converter) -> Callable[[Any, Any], Value]:
    return make_dict_structure_fn_from_attrs(_attributes(kind), kind, converter)


def _value_writer(kind: type[Value], converter: Converter) -> Callable[[Any], dict[str, Any]]:
    omits = kind.__struct_config__.omit_defaults
    return make_dict_unstructure_fn_from_attrs(
        _attributes(kind), kind, converter, _cattrs_omit_if_default=omits
    )


def _attributes(kind: type[Value]) -> list[Any]:
    """Describe a value's fields to cattrs, since msgspec would not tag the orders in them."""
    described = {
        field.name: attrs.field(
            type=field.type,
            default=attrs.NOTHING if field.default is NODEFAULT else field.default,
            factory=None if field.default_factory is NODEFAULT else field.default_factory,
        )
        for field in structs.fields(kind)
    }
    return [*attrs.fields(attrs.make_class(kind.__name__, described))]


def _is(kind: type) -> Callable[[object], bool]:
    return lambda other: other is kind


def _exactly(data: object, kind: type) -> object:
    """Require exactly this type, since cattrs would read "12", 1.5 and True as whole numbers."""
    if issubclass(kind, Enum):  # the hook for `str` is also a StrEnum's
        try:
            return kind(data)
        except ValueError:
            raise CodecError(f"expected one of {', '.join(map(str, kind))}") from None
    if type(data) is not kind:
        raise CodecError(f"expected {kind.__name__}, not {type(data).__name__}")
    return data


def _describe(fault: BaseException, kind: type | None) -> str:
    return str(fault) if isinstance(fault, CodecError) else format_exception(fault, kind)
