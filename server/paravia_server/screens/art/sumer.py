"""The city of Sumer."""

from paravia_protocol.picture import Cell, Picture
from paravia_rules.hamurabi.city import City


def sumer_picture(city: City) -> Picture:
    return Picture(((Cell("."),) * 38,) * 10, (f"Fields: {city.acres:,} acres.",))
