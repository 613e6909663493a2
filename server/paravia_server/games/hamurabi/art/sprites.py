"""The sprites for the picture of Sumer."""

from paravia_protocol.picture import Pigment
from paravia_server.screens.art.canvas import sprite

PLAIN = sprite(
    """
    ddd.........................dddd......
    dddddddddddddddddddddddddddddddddddddd
    dddddddddddddddddddddddddddddddddddddd
    dddddddddddddddddddddddddddddddddddddd
    dddddddddddddddddddddddddddddddddddddd
    bbbzzbbbbbbbbbbbbbzzbbbbbbbbbbbbbzzbbb
    bbbbbbbbbbzzbbbbbbbbbbbbbbbbbbbbbbbbbb
    gggggggggggggggggggggggggggggbbbbbbbgg
    ddddddddddddddddddddddddddddggggggggdd  ______________________________________
    dddddddddddddddddddddddddddddddddddddd  ~~~ ~~~~ ~~~~~~~ ~~~~ ~~~~~~~~ ~~~~ ~~
    ddaadddddddaadddddddddddddddaadddddddd    .        .       .        .
    dddddddadddddddddaaddddddddddddddddadd        .        .        .          .
    dddddddddddddddddddddddddddddddddddddd   .        .         .         .
    """,
    Pigment.CLAY,
    water="~",
)

ZIGGURAT = sprite(
    r"""
    ........YYY........
    ........uuu........
    ........uku........
    ......fffmrrr......
    ......rrrpRRR......
    ....fffffmrrrrr....          ___
    ....rrrrrpRRRRR....        __[n]__
    ..ffffffmmmrrrrrr..      _|__|=|__|_
    ..rrrrrrpppRRRRRR..    _|____|=|____|_
    ffffffffmmmrrrrrrrr   |_____/===\_____|
    rrRrrRrrpppRReRReRR  /_|_|_/=====\_|_|_\
    """,
    Pigment.BRICK,
    water="[n]",
    bronze="=",
)

HOUSE = sprite(
    """
    RRe
    mkm  [n]
    """,
)

GRANARY = sprite(
    """
    ..aaa..
    .aaaaa.
    akkkkka
    akkkkka
    akkkkka   .-^-.
    akkkkka  |     |
    akkkkka  |     |
    akkkkka  |_____|
    """,
    Pigment.CLAY,
)
GRAIN = sprite(
    """
    Y
    y  #
    """,
    Pigment.BRONZE,
)

PALM = sprite(
    r"""
    .ll.ll.
    lclllcl
    l.cec.l
    ...e...   _\|/_
    ...e...    /|\
    ...e...     |
    """,
    Pigment.LEAF,
    earth="|",
)
BOAT = sprite(
    r"""
    y.k.y
    .yyy.  \_o_/
    """,
)
CANAL = sprite(
    """
    b
    b  |
    """,
    Pigment.WATER,
)

RAT = sprite(
    """
    .Skk...
    kkkkkSS  <:3)~~
    """,
)
SKULL = sprite(
    """
    .www.
    wwwww
    wkwkw   .-.
    wwwww  (x x)
    .wsw.   |m|
    """,
)
