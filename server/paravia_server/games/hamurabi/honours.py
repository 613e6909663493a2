"""The titles of Sumer's honours, and what earns each."""

from paravia_rules.hamurabi.honours import ACRES, PEOPLE
from paravia_server.screens.presenter import Honour

HONOURS = {
    "For a fantastic term in Sumer": {
        "shepherd": Honour("the Shepherd", f"with {PEOPLE} people, and none starved"),
        "surveyor": Honour("the Surveyor", f"with {ACRES:,} acres"),
    }
}
