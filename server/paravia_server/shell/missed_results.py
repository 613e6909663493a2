"""This module gives a player the results of the games that ended while they were away."""

from contextlib import suppress

from paravia_protocol.blocks import Page
from paravia_server.hall import DeniedError
from paravia_server.hall.play import absence
from paravia_server.screens import tables
from paravia_server.screens.presenter import presenter_of
from paravia_server.shell.session import Session


async def tell_missed_results(session: Session) -> None:
    directory = session.hall.tables
    for record in directory.ended_without(session.me):
        with suppress(DeniedError):  # a full disk or a damaged game must not keep anyone out
            table = directory.find(record.code)
            presenter = presenter_of(table.public, table.view)
            session.put(Page(*tables.missed_ending(table.public, presenter)))
            await table.change(absence.note_result_seen, session.me)
