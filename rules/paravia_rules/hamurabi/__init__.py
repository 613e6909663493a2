"""Hamurabi, after Doug Dyment (1969) and David Ahl (1973 and 1978)."""

from paravia_rules.hamurabi.editions import EDITIONS
from paravia_rules.hamurabi.game import Hamurabi

__all__ = ["EDITIONS", "Hamurabi"]
