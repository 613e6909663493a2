"""Checking the JSON that `trace` and `verify` are given, and saying what is wrong with it."""

import json
from typing import Any

import click

KINDS = {str: "a string", int: "a whole number", list: "a list", dict: "an object"}


class BadInput(click.ClickException):
    exit_code = 2  # 1 says that a well-formed file differs


def field(record: object, key: str, kind: type, within: str = "") -> Any:
    """A required value of this kind. Raises ValueError."""
    if not isinstance(record, dict):
        raise ValueError(f"{within}expected an object, not {show(record)}")
    if key not in record:
        raise ValueError(f'{within}"{key}" is missing')
    value = record[key]
    if kind is int and isinstance(value, float) and value.is_integer():
        return int(value)  # some languages write every number as 12.0 or 1e+21
    if type(value) is not kind:
        raise ValueError(f'{within}"{key}" must be {KINDS[kind]}, not {show(value)}')
    return value


def show(value: object) -> str:
    """A value as part of a one-line message."""
    if isinstance(value, list | dict):
        return KINDS[type(value)]
    text = json.dumps(value, ensure_ascii=not str(value).isprintable())
    return text if len(text) <= 60 else f"{text[:57]}..."
