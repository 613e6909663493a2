"""Turns imported JSON into typed values with cattrs, and words the first fault for a person.

Left to itself cattrs would read "12" and true as numbers and a string as a list, so the hooks
here accept only the JSON type that a field names. Keys that a class lacks are passed over.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, is_dataclass
from enum import StrEnum
from typing import Annotated, Any, TypeVar, get_args, get_origin

from cattrs import ClassValidationError, Converter
from cattrs.gen import make_dict_structure_fn

T = TypeVar("T")
JsonObject = dict[str, Any]
_Hook = Callable[[Any, Any], Any]
_TYPE_NAMES = {str: "a string", int: "a whole number", list: "a list", dict: "an object"}


@dataclass(frozen=True)
class Numbered:
    """An annotation that says how messages name a list's items, as in "step 3"."""

    noun: str
    first: int = 1


class WrongValueError(ValueError):
    """A value is not of the type, or not in the range, that its place requires."""

    def __init__(self, expected: str, value: object) -> None:
        self.contrast = f"{expected}, not {show(value)}"
        super().__init__(f"expected {self.contrast}")

    def naming(self, subject: str) -> ValueError:
        """Return the same fault, worded with the name of the value."""
        return ValueError(f"{subject} must be {self.contrast}")


def structure(data: object, kind: type[T], prefix: str = "") -> T:
    """Return the data as that dataclass, or raise ValueError with the prefix and the first fault.

    A list field is `Annotated` with `Numbered`, and an int field may be with a `range`.
    """
    try:
        return _converter.structure(data, kind)
    except ValueError as error:
        raise ValueError(f"{prefix}{error}") from error


def show(value: object) -> str:
    """Return a value in a form short and safe enough for a one-line message."""
    if isinstance(value, list | dict):
        return _TYPE_NAMES[type(value)]
    text = json.dumps(value, ensure_ascii=not str(value).isprintable())
    return text if len(text) <= 60 else f"{text[:57]}..."


def _exactly(value: Any, kind: Any) -> Any:
    if kind is int and type(value) is float and value.is_integer():
        return int(value)  # Some languages write every number as 12.0 or 1e+21.
    if type(value) is not kind:
        raise WrongValueError(_TYPE_NAMES[kind], value)
    return value


def _in_range(value: Any, kind: Any) -> int:
    allowed = get_args(kind)[1]
    if type(value) not in (int, float) or value % 1 or int(value) not in allowed:
        raise WrongValueError(f"a whole number from {allowed[0]} to {allowed[-1]}", value)
    return int(value)


def _member(value: Any, kind: type[StrEnum]) -> StrEnum:
    if value not in list(kind):
        raise WrongValueError(f"one of {', '.join(kind)}", value)
    return kind(value)


def _numbered_list(values: Any, kind: Any) -> list[Any]:
    """Stop at the first bad item, where cattrs would keep an exception for each of millions."""
    list_type, numbered = get_args(kind)
    (item_type,) = get_args(list_type)
    hook, items = _converter.get_structure_hook(item_type), []
    for number, value in enumerate(_exactly(values, list), numbered.first):
        try:
            items.append(hook(value, item_type))
        except WrongValueError as error:
            raise error.naming(f"{numbered.noun} {number}") from error
        except ValueError as error:
            raise ValueError(f"{numbered.noun} {number}: {error}") from error
    return items


def _dataclass_hook(kind: Any) -> _Hook:
    structure_fields = make_dict_structure_fn(kind, _converter)

    def hook(value: Any, _: Any) -> Any:
        try:
            return structure_fields(_exactly(value, dict), kind)
        except ClassValidationError as errors:
            raise _first_fault(errors) from errors

    return hook


def _first_fault(errors: ClassValidationError) -> Exception:
    error, field = errors.group_exceptions()[0][0]
    if isinstance(error, KeyError):
        return ValueError(f'"{field.name}" is missing')
    if isinstance(error, WrongValueError):
        return error.naming(f'"{field.name}"')
    return ValueError(f"{field.name}: {error}" if is_dataclass(field.type) else str(error))


def _annotated_with(marker: type) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) is Annotated and isinstance(get_args(kind)[1], marker)


_converter = Converter()
_converter.register_structure_hook(int, _exactly)
_converter.register_structure_hook(str, _exactly)
_converter.register_structure_hook(StrEnum, _member)
_converter.register_structure_hook_func(
    lambda kind: kind == JsonObject, lambda value, _: _exactly(value, dict)
)
_converter.register_structure_hook_func(_annotated_with(range), _in_range)
_converter.register_structure_hook_func(_annotated_with(Numbered), _numbered_list)
_converter.register_structure_hook_factory(is_dataclass, _dataclass_hook)
