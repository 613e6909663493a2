"""What people type for a command without knowing its word. None of these words is reserved."""

import re

from paravia_server.hall.tables import codes
from paravia_server.screens.places import Place
from paravia_server.shell.command import GAME_COMMANDS, Command, Phrases
from paravia_server.shell.lines.lookup import exactly, game_shown
from paravia_server.shell.parsing.words import first_word, fold
from paravia_server.shell.rooms.game import GameRoom
from paravia_server.shell.rooms.table import TableRoom
from paravia_server.shell.sessions.session import Session

LOOK = "look"  # stands for Enter alone, with a hint
NOT_PREFIXES = ("i", "u", "we", "a")  # at the start of a sentence: "I agree" is not `ignore agree`
_SHOWING = {
    *(LOOK, "advice", "report", "forecast", "plan", "clock", "deals", "invite", "who", "inbox"),
    *("alerts", "tables", "editions", "scores", "profile", "replay", "tv", "set", "nights"),
    *("news", "honours"),
    *("night season", "night chronicle"),
}
_TAKES_CODES = Place.HALL | Place.NIGHT
_ASKS = re.compile(r"(how|what|what's|why|where|when|can i|should i)\b.*|\w+( \w+)? ?\?")
_POLITE = re.compile(r"^please,? |,? (please|now)$")
_SHOW_ME = re.compile(
    r"^((show|tell) me|show|view|check|list|(can i |let me )?(see|look at)"
    r"|what('s| is| are)(?= the | my )) (the |my )?"
)
_LOOK_AT = re.compile(
    r"(look( at)?|examine|inspect|show( me)?|view|check|spy on|who is) (?P<name>[\w-]+)('s \w+)?"
    r"|how is (?P<whose>[\w-]+) doing"
)
_CHALLENGE = re.compile(r"(challenge|play (with|against)) (?!bots?$)(?P<name>[\w-]+)( to a game)?")
_COUNTS = {"a": "1", "an": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_ADD_BOTS = re.compile(
    rf"add ((?P<count>\d+|{'|'.join(_COUNTS)}) )?(more )?(?P<strength>easy |normal |hard )?"
    r"(bot|ai|computer( ruler| player)?)s?"
)
_HOLIDAY = re.compile(r"(?:vacation|away(?= until | till )) ([^?]+)")
_SAID = {
    (LOOK, Place.INSIDE): "look, l, look around, menu, options, where am i, what, what now, "
    "now what, what next, what do i do, what do i do now, what do i do next, what should i do, "
    "what can i do, what do i type, huh, whose turn, whose turn is it, who's turn is it",
    ("help rules", Place.ANYWHERE): "how do i play, how to play, how does this work, help me",
    ("help rules", Place.INSIDE): "rules, instructions",
    ("help rules", Place.HALL): "about, how do i start, how do i begin",
    ("learn", Place.HALL): "tutorial, lesson, teach me, learn to play, learn the game",
    ("learn again", Place.INSIDE): "learn afresh, restart the lesson, restart lesson",
    ("help quit", Place.INSIDE): "save, save game, save the game, how do i save",
    (LOOK, Place.NIGHT): "when, when is it, what time, who is coming, who's coming, members",
    ("set", Place.INSIDE): "settings, preferences",
    ("join", Place.HALL): "join game, join a game, join table, join a table",
    ("watch", Place.HALL): "watch game, watch a game",
    ("night leave", Place.NIGHT): "leave night, leave the night",
    ("help night", Place.HALL): "create night, new night, game night",
    ("add", Place.LOBBY): "add player, add a player, add a friend, add someone",
    ("clock off", Place.LOBBY): "no clock, no timer, no time limit, turn off the clock, "
    "turn the clock off",
    ("help commands", Place.INSIDE): "commands",
    ("help undo", Place.TURN): "oops, whoops",
    ("advice", Place.TURN): "hint, advise, advise me, suggest, any advice, what do you suggest, "
    "what should i buy, what should i sell, what should i build, how much should i buy, "
    "how much should i sell, how much should i feed, how much should i plant, what is best, "
    "i don't know, what can i afford",
    ("standings", Place.GAME): "who is winning, who's winning, ranking, leaderboard, score, "
    "am i winning, how am i doing",
    ("status", Place.GAME): "inventory, what do i have, stats, realm, my realm, kingdom, city",
    ("clock", Place.SEATED): "time, time left, how long, how long do i have, "
    "how much time do i have",
    ("who", Place.INSIDE): "who is here, who's here, who is online, who's online, players, users, "
    "online, who is playing, who's playing",
    ("scores", Place.HALL): "leaderboard, ranking, rankings, high scores, highscores, ratings",
    ("profile", Place.HALL): "stats, my stats, my rating",
    ("news", Place.INSIDE): "club news, gossip, headlines",
    ("news", Place.HALL): "what's new, what is new, what happened, what did i miss, any news",
    ("honours", Place.INSIDE): "honors, achievements, badges, trophies",
    ("replay", Place.HALL): "history, past games",
    ("bot", Place.LOBBY): "another bot",
    ("invite", Place.LOBBY): "code, link, invitation",
    ("night season", Place.NIGHT): "season, standings, leaderboard",
    ("night chronicle", Place.NIGHT): "history, chronicle",
    ("report", Place.WAITING | Place.TURN): "what happened, what just happened, news",
    ("quit", Place.INSIDE): "logout, log out, logoff, log off, sign out, signout, disconnect, "
    "quit game, quit the game, exit game, exit the game",
    ("holiday", Place.INSIDE): "vacation, holidays, away",
    ("alerts", Place.INSIDE): "alert, notifications, notify me, reminders, remind me",
    ("alerts off", Place.INSIDE): "unsubscribe, stop alerts, no alerts, notifications off",
    ("inbox", Place.INSIDE): "mail, messages, read mail, read messages",
    ("night", Place.HALL | Place.NIGHT): "calendar",
    ("back", Place.INSIDE): "go back",
    ("play", Place.HALL): "play game, play a game, start game, start a game, start a new game, "
    "play alone, play with bots, play against bots, play against the computer",
    ("password", Place.INSIDE): "change password, change my password, new password, "
    "set password, passwd",
    ("resign", Place.SEATED): "give up, i give up, i resign, surrender, forfeit, abdicate",
    ("undo", Place.SEATED): "take back, take it back, take that back, undo that, undo last",
    ("start", Place.LOBBY | Place.NIGHT): "begin, start game, start the game",
    ("leave", Place.INSIDE): "leave table, leave the table, leave game, leave the game, hall",
    ("rematch", Place.AFTERWARDS): "again, play again, another game, new game",
    ("new", Place.HALL): "new game, new table, create, create game, create table",
    ("tables", Place.HALL): "games, list, my games, open tables",
    ("rsvp yes", Place.NIGHT): "yes, y, coming, i'm coming, count me in, i'm in, i'll be there",
    ("night round", Place.NIGHT | Place.AFTERWARDS): "another round, next round, new round",
    ("rsvp maybe", Place.NIGHT): "maybe, perhaps, not sure",
    (
        "rsvp no",
        Place.NIGHT,
    ): "sit out, no, not coming, i'm not coming, count me out, i can't come, "
    "can't come, can't make it, i can't make it",
}
_MEANINGS = Phrases(_SAID)


def command_for(session: Session, text: str, commands: tuple[Command, ...]) -> str | None:
    """Return the command that this text stands for, or None if it is to be read as it is."""
    place, folded = session.room.place, fold(text)
    plain = _POLITE.sub("", bare := folded.rstrip("?!. "))
    for phrase in dict.fromkeys((bare, plain, _SHOW_ME.sub("", plain))):
        command, asks = _meaning(session, phrase), "?" in folded or phrase not in (bare, plain)
        is_as_typed = folded in (phrase, f"{phrase} ?")  # "help ?" has a topic
        if not (command or is_as_typed) and (found := exactly(phrase, commands, place)):
            command = None if found.whole_line else phrase
            asks = asks or "!" in folded  # "back!" is talk
        if command and (not asks or _only_shows(command, commands, place)):
            return command
    if (
        isinstance(room := session.room, TableRoom)
        and room.keyboard
        and room.keyboard.is_taken_by(bare)
    ):
        return "ready"
    if place in Place.INSIDE and (holiday := _HOLIDAY.fullmatch(folded)):
        return f"holiday {holiday[1]}"
    if place is Place.LOBBY and "?" not in folded and (bots := _ADD_BOTS.fullmatch(plain)):
        count = bots["count"] or "1"
        return f"bot {_COUNTS.get(count, count)} {bots['strength'] or ''}".strip()
    if place in _TAKES_CODES and codes.could_be(code := codes.tidy(folded)):
        return f"join {code}"
    return _about_someone(session, plain) if " " in plain and place in Place.INSIDE else None


def _meaning(session: Session, phrase: str) -> str | None:
    place = session.room.place
    games = GAME_COMMANDS.values() if place is Place.HALL else filter(None, [game_shown(session)])
    for phrases in (*(game.phrases for game in games), _MEANINGS):
        if command := phrases.meaning(phrase, place):
            return command
    return None


def _only_shows(line: str, commands: tuple[Command, ...], place: Place) -> bool:
    """Say whether a command changes nothing, so that it may answer a question."""
    command = exactly(first_word(line)[0], commands, place)
    is_shown_to_all = command is not None and (command.home is Place.GAME or command.word == "help")
    return is_shown_to_all or line in _SHOWING


def _about_someone(session: Session, text: str) -> str | None:
    """Return the command for a phrase that names a ruler at this table, or an account."""
    room = session.room
    if look := _LOOK_AT.fullmatch(text):
        name = look["name"] or look["whose"]
        if isinstance(room, GameRoom) and any(fold(s.name) == name for s in room.record.seats):
            return f"status {name}"
        if room.place in _TAKES_CODES and session.hall.accounts.find(name):
            return f"profile {name}"
    if (challenge := _CHALLENGE.fullmatch(text)) and room.place in Place.HALL | Place.LOBBY:
        invitee = session.hall.accounts.find(challenge["name"])
        if invitee and invitee.id != session.me.id:
            return f"{'new private; ' * (room.place is Place.HALL)}invite {invitee.name}"
    return None


def is_question(text: str) -> bool:
    """Say whether this may be a question for the manual."""
    return _ASKS.fullmatch(fold(text)) is not None
