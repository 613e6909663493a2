"""A small game night, for the tests of running one."""

from paravia_protocol.blocks import Choices


class Club:
    """Ada's night on Fridays, to which Bruno and Chiara have said yes."""

    async def gather(self, house, terms=""):
        self.house = house
        self.players = [await house.newcomer(name) for name in ("Ada", "Bruno", "Chiara")]
        self.ada, self.bruno, self.chiara = self.players
        await self.ada.do(f"night new Club fri 20:00 Europe/Rome {terms}")
        (self.code,) = house.server.store.nights.of(house.hall.accounts.named("Ada").id)
        for member in self.players[1:]:
            await member.do(f"join {self.code}; rsvp yes")
        return self

    @property
    def night(self):
        return self.house.hall.nights.find(self.code)

    @property
    def answers(self):
        return [member.rsvp for member in self.night.members]

    @property
    def organiser(self):
        return self.night.member(self.night.organiser).name


def offered(said):
    """Return the commands of every choice that was shown."""
    return [choice.command for block in said.of_kind(Choices) for choice in block.choices]
