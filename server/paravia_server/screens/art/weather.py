"""Sprites of the weather and of crops."""

from paravia_protocol.picture import Pigment
from paravia_server.screens.art.canvas import sprite

SUN = sprite(
    r"""
    .YY.
    YmYY
    YYYY   \ /
    .YY.  - O -
    ....   / \
    """,
    Pigment.BRONZE,
)
BRIGHT_SUN = sprite(
    r"""
    Y.Y.Y
    .YYY.
    YYmYY  \ | /
    .YYY.  -(_)-
    Y.Y.Y  / | \
    """,
    Pigment.BRONZE,
)
SCORCHING_SUN = sprite(
    r"""
    .xxx.
    xxfxx
    xfffx  \\|//
    xxfxx  =(@)=
    .xxx.  //|\\
    """,
    Pigment.CRIMSON,
)
CLOUD = sprite(
    """
    .ww..
    wwwww   .-.
    .....  (___)
    """,
    Pigment.SLATE,
)
WISP = sprite(
    """
    .www...
    wwwwwww  .-~~-.
    """,
    Pigment.SLATE,
)
STORM_CLOUD = sprite(
    """
    .SSS.
    SSSSS
    kkkkk
    .z..z  (_(_)
    z..z.   / /
    ..z..  / /
    """,
    Pigment.SLATE,
    water="/",
)
SHOWER = sprite(
    """
    SSSSSSSSS
    .kkkkkkk.  (__(___)
    """,
    Pigment.SLATE,
)
SWALLOWS = sprite(
    """
    .....
    ..w.w     v
    ...w.   v
    """,
)
BIRDS = sprite(
    """
    w.w..w.w
    .w....w.   v   v
    """,
)

# From the worst harvest to the best.
CROPS = (
    sprite(
        """
        aaeaaa
        aeaaae
        aaaaea  _    .
        eaaaaa    ._
        """,
        Pigment.EARTH,
    ),
    sprite(
        """
        eGee
        aaaa
        eeeG  ,
        aaaa    ,
        """,
        Pigment.HILL,
    ),
    sprite(
        """
        oyoo
        BBBB
        oooy  i i
        BBBB   i i
        """,
        Pigment.BRONZE,
    ),
    sprite(
        """
        yyyy
        yyyo
        yyyy  Y Y
        yoyy   Y Y
        """,
        Pigment.BRONZE,
    ),
    sprite(
        """
        YYYYYYYY
        YyYxYyYY
        YYYYYYYY  YYY YYY
        YYYyYYYx  Y YYY YY
        """,
        Pigment.BRONZE,
    ),
)
