"""The screens of Santa Paravia."""

from paravia_server.screens.santa_paravia.scene import ItalyScene

__all__ = ["ItalyScene"]
