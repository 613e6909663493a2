"""These tests pin the wording and layout of a few whole screens in the scroll view.

A rewording is meant to fail here. Other tests assert on codes, state and blocks.
"""

from tests.support.client import PASSWORD

ENTRANCE = """
P A R A V I A
Santa Paravia: rule a city, win a crown.
"play" starts a game at once.
"learn" teaches it.
"join CODE" seats you with friends.
Or give your name, old or new.
"watch" needs no account.
Lost your password? "forgot".
Screen reader? "set view spoken".
Name: """

HALL = """
Welcome, Lady Ada.

The hall ----------------------------------------------------------------------
No table is open just now.
 1 play           Santa Paravia against computer rulers, at once
 2 new            open a table for friends
 3 play intrigue  Santa Paravia all at once, with fiefs, deals and raids
 4 hamurabi       rule Sumer alone for ten years
 5 join           sit down at a friend's table
 6 watch          see the games under way
 7 night          a standing game night
 8 daily          today's game, on the same dice for everyone
 9 help           the rules, and every command
New to the game? A guided reign teaches it in five minutes. Type "learn".
hall> """

LOBBY = """

Santa Paravia: standard, level 1 (Apprentice) ---------------------------------
Table code: LRMLW4
Expect about 12 years: at a minute a turn, 12 minutes for each person, or 1
hour 12 minutes for 6 people. 2 minutes a turn once two people play, and triple
for a newcomer's first two.
1 of 6 seats taken: Ada (owner).
Friends sit down with "join LRMLW4".
 1 start       draw lots for the seats, and begin
 2 bot         add a computer ruler: bot easy, bot normal or bot hard
 3 add         seat a friend at this keyboard
 4 invite
 5 help rules
 6 hamurabi
 7 leave
table> """

MARKET = """

1400, Lady Ada of Santa Paravia: market (2 points, crown at 54) ---------------
 Grain    13,242  steres in store
 Demand   11,400  feeds the city
 130%     14,821  draws settlers
 Can give 10,594  least 2,648
 Seed      5,000  sows next year
 Grain at     86  florins per 1,000
 Land at    1.70  florins a hectare
 Treasury  1,000  florins
 Land     10,000  hectares, all worked
 Soldiers     25  21 stop any raid
A poor harvest: 10,042 steres. Rats ate 36% of the store.
Trade if you wish, then feed the city, which buys any grain that is lacking.
"feed 100%" meets the demand and "feed 130%" draws settlers.
The store cannot feed the city, since a fifth must stay. Feeding it 100% buys
1,007 steres for 87 florins.
 1 buy grain  2 sell grain  3 buy land  4 sell land  5 feed
1400 market> """

HAMURABI_YEAR = r"""
You feed 100 people with 2,000 bushels.
You plant 999 acres.

Year 2: the steward begs to report --------------------------------------------
Nobody starved, and 9 came to the city.
Plague! Half the people have died.
The fields gave 999 bushels, at 1 an acre. The rats stayed away.
         .-.      ___                   Year        2  of 10
        (x x)   __[n]__  _\|/_          People     54  eat 1,080
         |m|  _|__|=|__|_ /|\  .-^-.    Acres   1,000  18.5 a head
            _|____|=|____|_|  |     |   Bushels 1,300  in store
           |_____/===\_____|  |     |   Land at    24  bushels an acre
[n][n][n]_/_|_|_/=====\_|_|_\_|####_|_  Starved  0.0%  in an average year
~~~ ~~~~ ~~~~~~~ ~~~~  \_o_/ ~ ~~~~ ~~  Goal       10  acres a head, 3% starved
  ._    |_    ._ |  ._      .   _\|/_
_    ._ |  ._    |_    ._        /|\
  ._    |_    ._ |  ._        .   |
The store is short of food and seed. The steward would sell 3 acres.
How many acres will you buy, at 24 bushels? At most 54; after 0 you may sell.
 [0]  [max]  [advice]  [help]
year 2 buy> """


async def screen_after(client, line):
    """Return all that a line brings, from the echo of Enter to the next prompt."""
    start = len(client.text)
    await client.do(line)
    return client.text[start:]


async def test_the_entrance(house):
    assert (await house.connect()).text == ENTRANCE.lstrip()


async def test_the_hall(house):
    ada = await house.connect()
    for line in ("Ada", "y", PASSWORD, PASSWORD):
        await ada.do(line)
    assert await screen_after(ada, "lady") == HALL


async def test_a_lobby(house):
    ada = await house.newcomer("Ada", "lady")
    assert await screen_after(ada, "new") == LOBBY


async def test_a_market_in_santa_paravia(house):
    ada = await house.newcomer("Ada", "lady")
    await ada.do("new")
    assert await screen_after(ada, "start") == MARKET


async def test_a_year_in_hamurabi(house):
    ada = await house.newcomer("Ada", "lady")
    await ada.do("hamurabi")
    assert await screen_after(ada, "0; 0; 2000; 999") == HAMURABI_YEAR
