"""Game nights: a standing date, its lobby, its tables and its season."""

from paravia_server.hall.nights.directory import NightDirectory

__all__ = ["NightDirectory"]
