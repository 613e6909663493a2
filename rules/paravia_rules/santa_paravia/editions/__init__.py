"""The four editions. `standard` is stated whole, and the others by their differences."""

from paravia_rules.santa_paravia.editions.blank import BLANK_1978
from paravia_rules.santa_paravia.editions.edition import Edition
from paravia_rules.santa_paravia.editions.ports import GILBERT_CSHARP, KNOX_2003
from paravia_rules.santa_paravia.editions.standard import STANDARD

EDITIONS = (STANDARD, GILBERT_CSHARP, KNOX_2003, BLANK_1978)

__all__ = ["EDITIONS", "Edition"]
