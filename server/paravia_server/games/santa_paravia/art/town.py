"""Sprites of the buildings and walls of a realm."""

from paravia_protocol.picture import Pigment
from paravia_server.screens.art.canvas import sprite

# The wall may pass before the last line of a palace or a cathedral, so stages differ above it.
PALACES = (
    sprite(
        r"""
        ........c....
        ........c....
        ..rrrr..cc...    ___    ^
        .rrrrrr.cc...   /\__\  (%)
        ..pkpp..cc...   |_|n|___|
        ..pppp..cc...   ' ' '
        """,
        tile="/\\",
        leaf="^(%)",
    ),
    sprite(
        r"""
        ...........c.
        ...rrrrr...c.
        ..rrrrrrr..cc     _____   ^
        ...pkpkp...cc    /_____\ (%)
        ...ppppp...cc    |o o o|  |
        ...ppkpp...cc    |__n__|
        """,
        tile="/\\",
        leaf="^(%)",
    ),
    sprite(
        r"""
        ..rrrrrrrrr..
        .rrrrrrrrrrr.
        ..pkpkpkpkp..    _________
        ..ppppppppp..   /_________\
        ..pkpkpkpkp..   | o o o o |
        ..ppppkpppp..   |____n____|
        """,
        tile="/\\",
    ),
    sprite(
        r"""
        .....R.R.....
        .....RRR.....
        ..rrrRkRrrr..
        .rrrrRRRrrrr.       n_n
        ..pkpkpkpkp..    ___| |___
        ..ppppppppp..   /___|o|___\
        ..pkpkpkpkp..   | o o o o |
        ..ppppkpppp..   |____n____|
        """,
        tile="/\\",
    ),
    sprite(
        r"""
        .............
        .r...R.R.....
        rrr..RRR.....
        ppp..RkR.....
        pkprrRRRrrrr.   .   n_n
        pppppppppppp.  /_\__| |___
        pkpkpkpkpkpp.  |o|__|o|___\
        pppppppppppp.  | |o o o o |
        ppppppkppppp.  |_|___n____|
        """,
        tile="/\\",
    ),
    sprite(
        r"""
        .....R.R.....
        .r...RRR...r.
        rrr..RkR..rrr
        ppp..RRR..ppp
        pkprrRRRrrpkp   .   n_n   .
        ppppppppppppp  /_\__| |__/_\
        pkpkpkpkpkpkp  |o|__|o|__|o|
        ppppppppppppp  | |o o o o| |
        ppppppkpppppp  |_|___n___|_|
        """,
        tile="/\\",
    ),
    sprite(
        r"""
        .xx..R.R...xx
        .r...RRR...r.
        rrr..RYR..rrr
        mmm..RRR..mmm
        mumrrRRRrrmum   |>  n_n   |>
        mmmpppppppmmm  /_\__|@|__/_\
        mumpkpkpkpmum  |o|_/___\_|o|
        mmmpppppppmmm  |o|n n n n|o|
        mmmpppkpppmmm  |_|___n___|_|
        """,
        tile="/\\",
        crimson=">",
    ),
    sprite(
        r"""
        .xx.Y.Y.Y..xx
        .u..YYYYY..u.
        uuu.YxYxY.uuu
        mmp.uuuuu.mmp
        mkpuuuuuuumkp   |> \WWW/  |>
        mmpYYYYYYYmmp  /_\n|(@)|n/_\
        mkpxmkmkmxmkp  |o|=======|o|
        mmpxmmmmmxmmp  |o|I I I I|o|
        mmpmmmkmmmmmp  |_|___n___|_|
        """,
        tile="/\\",
        crimson=">",
        bronze="W@",
    ),
)

CATHEDRALS = (
    sprite(
        r"""
        ..c..........
        ..c.....rrr..    ^     ___
        ..cc...rrrrr.   (%)   /__/\
        ..cc....mkm..   _|_.._|n|_|
        ..cc....mmm..         :
        """,
        tile="/\\",
        leaf="^(%)",
    ),
    sprite(
        r"""
        .......Y.....
        .c.....r.....
        .c....rmr....   ^     +
        cc...rmmmr...  (%)   /_\
        cc....mkm....   |    | |
        cc....mkm....        |n|
        """,
        tile="/\\",
        leaf="^(%)",
        bronze="+",
    ),
    sprite(
        r"""
        .......Y.....
        .......r.....
        ......rmr....
        .....rmumr...         +
        ...rrmmmmmrr.       _/o\_
        ....mmmkmmm..      /_| |_\
        ....mmmkmmm..      |_|n|_|
        """,
        tile="/\\",
        bronze="+",
    ),
    sprite(
        r"""
        .......Y.....
        .......r.....
        mmm...rmr....
        mkm..rmumr...   _     +
        mmmrrmmmmmrr.  |n|  _/o\_
        mmm.mkmkmkm..  | | /_| |_\
        mmm.mmmkmmm..  |_|_|_|n|_|
        """,
        tile="/\\",
        bronze="+",
    ),
    sprite(
        r"""
        .r...........
        rrr....Y.....
        mmm....r.....
        mkm...rmr....
        mmm..rmumr...  /^\    +
        mkmrrmmmmmrr.  |n|  _/o\_
        mmmmmkmkmkmm.  |n|_/_| |_\
        mmmmmmmkmmmm.  | |n n| |n|
        mmmmmmmkmmmm.  |_|___|n|_|
        """,
        tile="/\\",
        bronze="+",
    ),
    sprite(
        r"""
        .r...........
        rrr..........
        mmm.....Y....
        mkm....rrr...
        mmm...rrrrr..  /^\     +
        mkm...mumum..  |n|   .'^'.
        mmmrrrrrrrrrr  |n|___|o_o|__
        mmmmkmmmkmmkm  | | n  (*) n|
        mmmmmmmmkmmmm  |_|_____n___|
        """,
        tile="/\\",
        bronze="+",
    ),
    sprite(
        r"""
        .r......Y....
        rrr....rrR...
        mmm...rfrrR..
        mkm..rfrrrRR.
        mmm..rrrrrRR.  /^\    _+_
        mkm..mumumum.  |n|  .'   '.
        mmmrrmmmmmmmr  |n|__|o_o_o|_
        mmmmkmkmumkmm  | | n  (*) n|
        mmmmmmmmkmmmm  |_|_____n___|
        """,
        tile="/\\.'",
        bronze="+*",
    ),
    sprite(
        r"""
        .Y......m....
        YYf....YYf...
        mmp...YmYYf..
        mup..YmYYYff.
        mmp..YYYYYff.  /+\    _+_
        mup..mumumup.  |8|  .'/|\'.
        mmprrrrrmrrrr  |8|__|o|o|o|_
        mupmumumxmump  |8| A A(*)A |
        mmpmmmmmkmmmp  |_|_|_|_n_|_|
        """,
        tile="/\\.'",
        bronze="+*",
    ),
)

TOWERS = (
    sprite(
        """
        s.s
        sss
        sks  n_n
        ssS  |#|
        ssS  |_|
        """,
    ),
    sprite(
        """
        ..xxx
        ..S..
        s.s.S
        ssssS
        .ssS.
        .skS.    |>
        .ssS.  n_n_n
        .ssS.  |   |
        .ssS.  | # |
        sssSS  |___|
        """,
        crimson=">",
    ),
)

BATTLEMENTS = sprite(
    """
    s.
    ss  n_
    """,
)
SIDE_WALL = sprite(
    """
    s
    s  |
    """,
)
GATE = sprite(
    r"""
    .ss.
    skks
    skks  /^^\
    """,
)

STALLS = (
    sprite(
        r"""
        xxx
        mkm  /o\
        """,
        Pigment.CRIMSON,
    ),
    sprite(
        r"""
        uuu
        mkm  /%\
        """,
        Pigment.WATER,
    ),
    sprite(
        r"""
        YYY
        mkm  /8\
        """,
        Pigment.BRONZE,
    ),
)

WINDMILL = sprite(
    r"""
    k...k
    .krk.
    .rkr.
    .kmk.
    kmmpk   \ /
    .mmp.    X
    .mkp.   /^\
    .mkp.   |n|
    """,
    brick="\\/X",
)
MILL_BAYS = (
    sprite(
        """
        r
        r  _
        p  /
        p  _
        """,
        tile="/",
    ),
    sprite(
        """
        r
        r  _
        k  /
        p  #
        """,
        tile="/",
    ),
)
MILL_END = sprite(
    """
    .
    r
    p  /
    p  |
    """,
    tile="/",
)
