"""The server's storage in SQLite. No other package contains SQL."""

from pathlib import Path

from paravia_server.store.accounts import AccountStore, CredentialStore
from paravia_server.store.alerts import AlertStore, SubscriptionStore
from paravia_server.store.club import ClubStore
from paravia_server.store.daily import DailyStore
from paravia_server.store.database import Database, WriteFailedError
from paravia_server.store.folder import StoreError
from paravia_server.store.games import GameStore
from paravia_server.store.guests import GuestStore
from paravia_server.store.names import NameStore
from paravia_server.store.nights import NightStore
from paravia_server.store.operator import OperatorStore, UptimeStore
from paravia_server.store.results import ResultStore
from paravia_server.store.talk import InboxStore, RemarkStore

__all__ = ["Store", "StoreError", "WriteFailedError"]


class Store:
    """An open data folder, which stays locked against other processes until it is closed."""

    def __init__(self, folder: Path) -> None:
        self.database = Database(folder)
        self.accounts = AccountStore(self.database)
        self.alerts = AlertStore(self.database)
        self.club = ClubStore(self.database)
        self.credentials = CredentialStore(self.database)
        self.daily = DailyStore(self.database)
        self.games = GameStore(self.database)
        self.guests = GuestStore(self.database)
        self.inbox = InboxStore(self.database)
        self.names = NameStore(self.database)
        self.nights = NightStore(self.database)
        self.operator = OperatorStore(self.database)
        self.remarks = RemarkStore(self.database)
        self.results = ResultStore(self.database)
        self.subscriptions = SubscriptionStore(self.database)
        self.uptime = UptimeStore(self.database)

    def close(self) -> None:
        self.database.close()
