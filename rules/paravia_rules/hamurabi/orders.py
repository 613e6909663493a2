"""What a ruler of Sumer can answer."""

from paravia_rules.game import Amount, Finish, Most, Order
from paravia_rules.hamurabi.city import Question


class Buy(Amount):
    tag = "buy"


class Sell(Amount):
    tag = "sell"


class Feed(Amount):
    tag = "feed"


class Plant(Amount):
    tag = "plant"


class Continue(Order):
    tag = "continue"


class Stop(Order):
    tag = "stop"


class Answer(Amount):
    """A number, for whichever question is being asked."""

    tag = "answer"


ANSWERS: dict[Question, type[Amount]] = {
    Question.BUY: Buy,
    Question.SELL: Sell,
    Question.FEED: Feed,
    Question.PLANT: Plant,
}
ORDERS = (Buy, Sell, Feed, Plant, Continue, Stop, Answer, Most, Finish)
