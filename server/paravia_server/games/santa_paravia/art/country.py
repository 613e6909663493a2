"""Sprites of the countryside, its workers and its raiders."""

from paravia_protocol.picture import Pigment
from paravia_server.screens.art.canvas import sprite

MOUNTAINS = sprite(
    """
    ..................w...................
    .................wwM......M...........
    ......MM.......MMMMMMM..MMMMM.....MM..
    ....MMMMMM...MMMMMMMMMMMMMMMMMM.MMMMMM
    hhhhhhhhhhMMMMMhhhhhhMMMMMMMMMMMMhhhhh
    hhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhhh  _.--._________..__.-.________..__.--._
    """,
    Pigment.HILL,
)

VALLEY = sprite(
    """
    hhhhhhhhhhhhhhhhhhhGGGGGGGGddGGGGGhhhh
    GGGGGGGGGGGGGGGGGGGGGGGGGGddGGGGbbbbbb
    GGGGGGGGGGGGGGGGGGGGGGGGddGGGGbbbbbbbb
    GGGGGGGGGGGGGGGGGGGGGGGddGGGGGGGbbbbbb
    ggggggggggggggggggGGGGGdddGGGGGGGGGGGG
    ggggggggggggggggggggggggdddgggGGGGGGGG
    gggggggggggggggggggggggggdddgggggggggg                           .:     ~~~~~
    gggggggggggggggggggggggggddddggggggggg                         .:'      ~~~~~~
    ggggggggggggggggggggggggddddgggggggggg                         '::.
    ggggggggggggggggggggggdddddggggggggggg                          .:::
    dddddddddddddddddddddddddddddddddddddd                        .::::   "     "
    dddddddddddddddddddddddddddddddddddddd   .  .  .  .  .  .  . :::::  .  .  .  .
    """,
    Pigment.CLAY,
    water="~",
    grass='"',
)

CYPRESS = sprite(
    """
    .c.
    .c.
    .cc
    .cc   ^
    .cc  (%)
    .c.   |
    """,
    Pigment.LEAF,
)
SHEEP = sprite(
    """
    kwww
    .w.w  o@@,
    """,
)

PLOUGHMAN = sprite(
    r"""
    .p.......ww
    .zz..wwwww.
    .z.o.wwwww.   o    ,__/>
    k.k.ow...w.  /|\_\-/\/\
    """,
)
FURROWS = sprite(
    """
    e
    e
    """,
    Pigment.EARTH,
)
FALLOW = sprite(
    """
    hhhhh
    hhhgh
    hhhhh     .
    hghhh  .
    """,
    Pigment.HILL,
)
VINES = sprite(
    """
    lvll
    GGGG
    lllv   8
    GGGG     8
    """,
    Pigment.PURPLE,
)

RIDER = sprite(
    r"""
    ...w...
    ...x...
    kk.xx..
    .kkxkkk  <--o--
    .kkkkk.  <\_H_,
    .k...k.   // \\
    """,
    Pigment.CRIMSON,
)
FIRE = sprite(
    r"""
    ...kkSk
    ..kSkk.
    ..kk...
    .f.k...
    .ff.f..     @@@
    xfYff..   ( @)
    fYYYfx.  )(\)(
    fYwYf..  (/\/\)
    """,
    Pigment.FLAME,
    slate="@",
)
