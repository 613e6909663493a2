"""Game nights: a standing date, its lobby, its tables and its season."""

from paravia_server.hall.nights.nights import Nights

__all__ = ["Nights"]
