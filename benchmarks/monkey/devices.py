"""One person on several devices, a page that dozes, and what must hold of both."""

from benchmarks.monkey.people import BrowserPerson, SshPerson, TelnetPerson
from paravia_server.hall.accounts.credentials import CredentialKind
from tests.support.client import PASSWORD

SIZE = 80, 24


async def connect_as(world, account, door, **query):
    """Log the account in on one more device. Return it, or None if SSH refuses the name."""
    ports = world.server.ports
    if door == "browser":
        cookie = await world.hall.credentials.issue(account, CredentialKind.BROWSER)
        return await world.admit(await BrowserPerson.connect(ports["web"], cookie=cookie, **query))
    if door == "ssh":
        person = await SshPerson.connect(ports["ssh"], account.name, "xterm", SIZE)
        return person and await world.admit(person)
    person = await world.admit(await TelnetPerson.connect(door, ports["telnet"], None, (), SIZE))
    for line in (account.name, PASSWORD):
        await person.type(line)
    return person


def of(world, account):
    return [p for p in world.people if p.session.account and p.session.account.id == account.id]


def check_presence(world):
    """Check that each account's devices are just its open connections, and within the limit."""
    presence, most = world.hall.presence, world.hall.settings.devices_per_player
    for account in filter(None, (person.session.account for person in world.people)):
        sessions = {person.session for person in of(world, account)}
        assert sessions == {*presence.devices(account.id)}, f"{account.name} has other devices"
        assert len(sessions) <= most, f"{account.name} has {len(sessions)} devices"
        assert all(s.account is account for s in sessions), f"{account.name}'s devices disagree"


async def check_private_talk(world, speaker, hearer, words):
    """Check that a message reaches each of its hearer's devices once, and nobody else.

    Return whether it was sent and shown: the hearer may ignore the speaker, or have a full inbox.
    """
    for person in world.people:
        person.tap.shown.clear()
    await speaker.type(f"tell {hearer.name} {words}")
    await world.settle()
    if not any(words in message.text for message in world.hall.inbox.of(hearer)):
        return False
    for person in world.people:
        session, times = person.session, repr(person.tap.shown).count(words)
        is_hearer = person in of(world, hearer)
        if person is not speaker and not (is_hearer and session.spoken):  # which holds talk back
            assert times == is_hearer, f"{person} was shown {hearer.name}'s message {times} times"
    return True


async def doze(world, person, seconds, wakes_hidden):
    """Lose a line, check that nobody is told, and come back later as a page does by itself."""
    account, room = person.session.account, person.session.room
    for other in world.people:
        other.tap.shown.clear()
    await person.drop()
    await world.settle()
    told = [str(p) for p in world.people if "code='dropped'" in repr(p.tap.shown)]
    assert not told, f"{told} were told that {account.name} dozed"
    assert account.id in world.hall.presence, f"{account.name} has gone, and only dozed"
    await world.wait(seconds)
    query = {"again": str(seconds), "page": "phone", "link": getattr(room, "code", "")}
    query |= {"hidden": ""} if wakes_hidden else {}
    await connect_as(world, account, "browser", **query)
