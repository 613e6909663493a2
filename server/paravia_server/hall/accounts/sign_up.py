"""The operator's standing word: the message of the day, and who may sign up."""

import hmac

from paravia_server.hall.accounts import names
from paravia_server.hall.errors import DeniedError
from paravia_server.hall.runtime.saving import saved
from paravia_server.store.operator import OperatorStore

OPEN, CLOSED, INVITED = POLICIES = "open", "closed", "invited"


class Decrees:
    def __init__(self, store: OperatorStore) -> None:
        self._store = store

    @property
    def motd(self) -> str:
        return self._store.value("motd")

    @property
    def sign_up(self) -> str:
        return self._store.value("sign_up").partition(" ")[0] or OPEN

    async def set_motd(self, text: str) -> None:
        await saved(self._store.set_value("motd", text))

    async def set_sign_up(self, policy: str, word: str) -> None:
        if policy not in POLICIES or (policy == INVITED) != bool(word):
            raise DeniedError("bad_policy", 'Sign-up is "open", "closed" or "invited WORD".')
        await saved(self._store.set_value("sign_up", f"{policy} {names.key(word)}"))

    def check_sign_up(self, word: str | None) -> None:
        """With no word, only whether it is closed."""
        policy, _, wanted = self._store.value("sign_up").partition(" ")
        if policy == CLOSED:
            raise DeniedError("sign_up_closed", "The host has closed sign-up. Check the spelling?")
        if (
            policy == INVITED
            and word is not None
            and not hmac.compare_digest(names.key(word).encode(), wanted.encode())
        ):
            raise DeniedError("wrong_word", "That is not the word. Ask the host for it.")
