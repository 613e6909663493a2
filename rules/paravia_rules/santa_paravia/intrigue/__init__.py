"""The edition in which all rule the same year at once. docs/intrigue.md gives its rules."""

from paravia_rules.santa_paravia.intrigue.game import Intrigue

__all__ = ["Intrigue"]
