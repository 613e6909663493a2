"""docs/library.md says what is true."""

import re
from pathlib import Path

import paravia_rules

PAGE = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_example_plays_a_game_in_ten_lines(capsys):
    exec(block("python"), {})
    assert len(block("python").splitlines()) <= 10
    assert capsys.readouterr().out == block("text")


def test_the_second_example_plays_at_once(capsys):
    exec(re.findall("```python\n(.*?)```", PAGE, re.DOTALL)[1], {})
    assert capsys.readouterr().out == "crowned\n"


def test_every_exported_name_is_on_the_page():
    assert [name for name in paravia_rules.__all__ if not re.search(rf"`{name}\b", PAGE)] == []
