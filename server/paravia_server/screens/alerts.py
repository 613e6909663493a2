"""This module shows a player which alerts they get, and how to ask for them."""

from collections.abc import Collection

from paravia_protocol.blocks import (
    Block,
    Choice,
    Choices,
    Fact,
    Facts,
    Glossary,
    Heading,
    Link,
    Role,
    hint,
    prose,
    qr_code,
    typing_help,
)
from paravia_server.hall.alerts.addresses import Topic
from paravia_server.hall.records.account import CHOICES, Subscription, Way

ABOUT = {
    "turns": "it is your move",
    "clocks": "a long clock is nearly out",
    "results": "a game has ended",
    "invitations": "someone invites you to a table",
    "messages": "someone writes to you",
    "nights": "a night is tomorrow, opens, is moved or is called off",
}
COMMANDS = Glossary(
    (
        ("alerts push", "get them in a browser, even while the page is closed"),
        ("alerts ntfy", "get them on your phone, with the free app ntfy"),
        ("alerts ntfy new", "the same under a new topic, if others have learned yours"),
        ("alerts email ADDRESS", "get them by mail, which also lets you reset a password"),
        ("alerts confirm CODE", "give the code that was mailed to you"),
        ("alerts test", "send yourself one"),
        ("alerts WHAT on|off", f"WHAT is {', '.join((*Way, *CHOICES))}"),
        ("alerts off", 'end them all, until "alerts on"'),
        ("alerts forget", "erase your topic, address and browsers too"),
    ),
    commands=True,
)
_WHERE = {Way.PUSH: "in a browser", Way.NTFY: "on your phone", Way.EMAIL: "by mail"}
_CAPTIONS = {
    "alerts push": "In this browser",
    "alerts ntfy": "With the app ntfy",
    "alerts email": "By mail",
    "alerts confirm": "Give the mailed code",
    "alerts test": "Send a test",
    "alerts off": "End them all",
    "alerts on": "Get them again",
}


def overview(chosen: Subscription, ways: Collection[Way], unconfirmed: str) -> list[Block]:
    """Show the ways and, once one is in use, the kinds. `unconfirmed` awaits its code."""
    # The topic is a secret, which is shown only after the password.
    known = {
        Way.PUSH: browsers(chosen),
        Way.NTFY: chosen.topic and "you have a topic",
        Way.EMAIL: chosen.address,
    }
    facts = [Fact(way, _state(bool(chosen.target(way))), known[way]) for way in ways]
    choices = [Choice(f"alerts {way}", where) for way, where in _WHERE.items() if way in ways]
    if unconfirmed:
        facts += [Fact("unconfirmed", unconfirmed)]
        choices += [Choice("alerts confirm", "give the mailed code")]
    blocks: list[Block] = [Heading("Alerts, for when you are away"), Facts(tuple(facts))]
    if any(map(chosen.target, ways)):
        kinds = (Fact(word, _state(word not in chosen.off), ABOUT[word]) for word in CHOICES)
        blocks += [Facts(tuple(kinds)), typing_help('Change one like this: "alerts results off".')]
        choices += [Choice("alerts test", "send one"), Choice("alerts off", "end them all")]
    elif any(known[way] for way in ways):
        choices += [Choice("alerts on", "as before")]
    captions = tuple(_CAPTIONS[choice.command] for choice in choices)
    return [*blocks, Choices(tuple(choices), numbered=False, captions=captions)]


def browsers(chosen: Subscription) -> str:
    count = len(chosen.browsers)
    return f"{count} browser{'s' * (count > 1)}" if count else ""


def how_to_get_push(url: str) -> Block:
    return prose(
        f'Open {url} in the browser that is to get them, sign in, and tap "Notify me" under '
        "Account. On an iPhone, first add the page to the home screen, and open it from there.",
        code="push_needs_browser",
    )


def topic(own: Topic) -> list[Block]:
    return [
        prose(
            "Install the app ntfy. Whoever knows your topic reads your alerts.", code="alerts_topic"
        ),
        qr_code(own.app_link, "The link for Android"),
        Link(own.app_link, "On Android, open"),
        Link(own.name, "On an iPhone, tap + and give the topic"),
        Link(own.server, 'Under "Use another server", give'),
        Choices((Choice("alerts test", "send one"),), numbered=False, captions=("Try it",)),
    ]


def offer(what: str) -> Block:
    text = f"You can be told of {what} while you are away."
    return prose(
        text,
        hint('Type "alerts".'),
        role=Role.FAINT,
        code="alerts_offered",
        offer=Choice("alerts", "Set up"),
    )


def _state(on: bool) -> str:
    return "on" if on else "off"
