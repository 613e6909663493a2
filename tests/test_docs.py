"""The manual says what the product does."""

import re

import pytest

from paravia_server.cli import COMMANDS as TOOLS
from paravia_server.shell.command import GAME_COMMANDS
from paravia_server.shell.commands import COMMANDS
from paravia_server.shell.parsing import table_settings
from tests.support.process import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_exist(page):
    text = page.read_text()
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        linked = page.parent / target if target else page
        assert linked.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text())
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
    assert set(re.findall(r"(?m)(?:`|^ *|bin/)paravia ([a-z]+)\b", text)) <= set(TOOLS)
    targets = re.findall(r"(?m)^(\w+):", (ROOT / "Makefile").read_text())
    assert set(re.findall(r"(?m)(?:`|^ *)make ([a-z]+)\b", text)) <= set(targets)


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def missing_from(name, words):
    page = (ROOT / "docs" / name).read_text()
    return [word for word in words if not re.search(f"`{word}\\b", page)]


def test_every_command_and_table_setting_is_in_the_manual():
    orders = (
        command for game_commands in GAME_COMMANDS.values() for command in game_commands.orders
    )
    assert missing_from("playing.md", [command.word for command in (*COMMANDS, *orders)]) == []
    assert missing_from("tables.md", table_settings.KEYS) == []
