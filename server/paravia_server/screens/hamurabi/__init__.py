"""The screens of Hamurabi."""

from paravia_server.screens.hamurabi.scene import SumerScene

__all__ = ["SumerScene"]
