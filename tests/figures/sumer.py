"""The checks of every figure that Hamurabi shows."""

from dataclasses import replace

from paravia_rules import Tape
from paravia_rules.hamurabi.city import Ending, Question
from paravia_rules.hamurabi.orders import ANSWERS, Buy, Feed, Plant, Sell
from paravia_rules.hamurabi.year import rating
from tests.figures.reading import least, most


class Steward:
    """This is what the rules hold of the city, and what they do with an answer."""

    def __init__(self, game, city, order=None, before=None):
        self.game, self.city, self.order, self.before = game, city, order, before

    def play(self, order, draw=0.0, **changes):
        """Answer as if asked. The lowest draw brings the worst harvest and no rats."""
        city = replace(self.city, asks=Question(order.tag), **changes)
        return self.game.play(city, order, Tape([draw] * 9))

    def most(self, kind=None, **changes):
        kind = kind or ANSWERS[self.city.asks]
        return most(lambda n: not self.play(kind(n), **changes).refusal)

    def feeds(self, bushels):
        return self.play(Feed(bushels), bushels=10**6).events[0].people

    @property
    def demand(self):
        return least(lambda n: self.feeds(n) == self.city.people)

    @property
    def left(self):
        """The store once the previewed answer is paid for, and before any harvest."""
        after = self.play(self.order, bushels=self.city.bushels + 1).state
        return after.bushels - 1 - (self.order.amount if isinstance(self.order, Plant) else 0)

    @property
    def paid(self):
        return abs(self.city.bushels - self.left)

    @property
    def starved(self):
        last = self.city.report.starved if self.city.ending is Ending.IMPEACHED else 0
        return self.city.total_starved + last


def _harvests(s):
    return tuple(
        s.play(s.order, draw, fed=s.city.people).events[1].report.harvest for draw in (0.0, 0.9)
    )


def _is_safe(s, bought):
    """Say whether, after this trade, all can eat and the land be sown, with a bushel to spare."""
    city, acres = s.city, s.city.acres + bought
    seed = 0 if city.year == s.game.rules.term else min(acres, 10 * city.people) / 2 + 1
    return int(city.bushels) - bought * city.price - 20 * city.people >= seed


def _must_sell(s):
    return least(lambda n: _is_safe(s, -n) or s.play(Sell(n + 1)).refusal)


def _rated(s, ending):
    """Test the fewest acres a head, and the most starved, that earn this rating or a better."""
    worse = [*Ending][[*Ending].index(Ending.RATED_IMPEACHED) : [*Ending].index(ending)]

    def earns(acres=99, starved=0):
        city = replace(s.city, acres=acres, people=1, average_starved=starved)
        return rating(city) not in worse

    return least(earns), most(lambda n: earns(starved=n))


SUMER = {
    "Year #": lambda s: s.city.year,
    "Year # of #": lambda s: (s.city.year, s.game.rules.term),
    "People # eat #": lambda s: (s.city.people, s.demand),
    "Acres # # a head": lambda s: (s.city.acres, s.city.acres / max(1, s.city.people)),
    "People #": lambda s: s.city.people,
    "Acres #": lambda s: s.city.acres,
    "Bushels #": lambda s: s.city.bushels,
    "Starved #": lambda s: s.starved,
    "Starved #% in an average": lambda s: s.city.average_starved,
    "Starved #% in the final": lambda s: 100 * s.city.report.starved / s.city.people,
    "at # bushels": lambda s: s.play(Sell(1), bushels=0).state.bushels,
    "At most #": lambda s: s.most(),
    "The most is #": lambda s: s.most(),
    "after # you may sell": lambda s: lambda n: s.play(Buy(n)).state.asks is Question.SELL,
    "# feeds everyone, at # each": lambda s: (s.demand, least(s.feeds)),
    "a bushel sows #": lambda s: 2,
    "Acres to buy from # to #": lambda s: (0, s.most(Buy)),
    "Acres to sell from # to #": lambda s: (0, s.most(Sell)),
    "Acres to plant from # to #": lambda s: (0, s.most(Plant)),
    "people from # to #": lambda s: (0, s.most(Feed)),
    "Most that is safe at #": lambda s: most(lambda n: _is_safe(s, n)),
    "or # safely": lambda s: most(lambda n: _is_safe(s, n)),
    "Needed at #": _must_sell,
    "would sell # acre(s)": _must_sell,
    "In store # bushels": lambda s: s.city.bushels,
    "Food needed # bushels for # pe": lambda s: (s.demand, s.city.people),
    "Your land # acres": lambda s: s.city.acres,
    "Price of land # bushels": lambda s: s.play(Sell(1), bushels=0).state.bushels,
    "Each person tends # acres": lambda s: 10,
    "End with # acres a head, at most #% starved": lambda s: _rated(s, Ending.RATED_FANTASTIC),
    "Goal # acres a head, #% starved": lambda s: _rated(s, Ending.RATED_FANTASTIC),
    "the best # acres a head, and at most #%": lambda s: _rated(s, Ending.RATED_FANTASTIC),
    "fair rating # acres a head, and at most #%": lambda s: _rated(s, Ending.RATED_FAIR),
    "disgrace # acres a head, and at most #%": lambda s: _rated(s, Ending.RATED_TYRANT),
    "year # of #, # acres a head, #% starved": lambda s: (
        s.city.year,
        s.game.rules.term,
        s.city.acres / max(1, s.city.people),
        s.city.average_starved,
    ),
    "grow: # pe…, # acres a head": lambda s: (s.city.people, s.city.acres / max(1, s.city.people)),
    "Feeds all at #": lambda s: s.demand,
    "All you can at #": lambda s: s.most(Plant),
    "Costs # bushel(s), leaving #": lambda s: (s.paid, s.left),
    "Brings # bushel(s), making #": lambda s: (s.paid, s.left),
    "You would own #": lambda s: s.play(s.order).state.acres,
    "Feeds # of #, leaving #": lambda s: (s.feeds(s.order.amount), s.city.people, s.left),
    "seed for #": lambda s: (
        lambda n: (
            not s.play(Plant(n), bushels=s.left, acres=10**6, people=10**6).refusal
            and n >= 2 * s.left - 2
        )
    ),
    "Takes # bushel(s) of seed, leaving #. It yields # to #": lambda s: (
        s.paid,
        s.left,
        *_harvests(s),
    ),
    "That leaves # bushel(s), and it takes #": lambda s: (int(s.left), s.demand),
    "That is # more than they can eat": lambda s: lambda n: s.demand(s.order.amount - n),
    "# of # will starve": lambda s: (s.city.people - s.feeds(s.order.amount), s.city.people),
    "only # bushel(s) in store": lambda s: s.city.bushels,
    "own only #": lambda s: s.city.acres,
    "only # people to tend": lambda s: s.city.people,
    "# acre(s) for # bushels": lambda s: (
        abs(s.city.acres - s.before.acres),
        abs(s.city.bushels - s.before.bushels),
    ),
    "feed # people with # bushels": lambda s: (s.feeds(s.order.amount), s.order.amount),
    "plant # acre(s)": lambda s: s.order.amount,
    "# starved": lambda s: s.city.report.starved,
    "# pe… starved": lambda s: s.city.report.starved,
    "# came": lambda s: s.city.report.arrivals,
    "gave # bushels, at # an acre": lambda s: (s.city.report.harvest, s.city.report.crop),
    "Harvest #, at # an acre": lambda s: (s.city.report.harvest, s.city.report.crop),
    "ats ate #": lambda s: s.city.report.rats,
    "# of # had no food": lambda s: (s.city.report.starved, s.city.people),
    "#% starved in an average year, # in all; # acres a head remain, of the # there": lambda s: (
        s.city.average_starved,
        s.starved,
        s.city.acres / s.city.people,
        10,
    ),
    "# subject(s) would": lambda s: s.city.assassins,
}
