"""The titles of Italy's honours, and what earns each."""

from paravia_rules.santa_paravia import honours as standard
from paravia_rules.santa_paravia.intrigue import honours as intrigue
from paravia_server.screens.presenter import Honour

HONOURS = {
    f"For the crown in standard, within {standard.YEARS} years": {
        "swift": Honour("the Swift", f"in {standard.SWIFT_YEARS} years"),
        "pious": Honour("the Pious", f"with {standard.CATHEDRAL} stages of a cathedral"),
        "beloved": Honour("the Beloved", f"with {standard.SERFS:,} serfs"),
    },
    f"For the crown in intrigue, among {intrigue.LEAST_RULERS} rulers or more": {
        "sudden": Honour("the Sudden", f"in {intrigue.YEARS} years"),
        "great": Honour("the Great", f"with {intrigue.FIEFS} fiefs besides the home fief"),
        "landless": Honour("the Landless", "with no fief but the home fief"),
        "lion": Honour("the Lion", f"with {intrigue.GLORY} glory"),
        "fox": Honour("the Fox", f"after breaking {intrigue.OATHS} oaths"),
        "just": Honour("the Just", f"betrayed {intrigue.WRONGS} times, and never betraying"),
        "unbowed": Honour("the Unbowed", f"though Peppone kept {intrigue.PURSES} hostile purses"),
    },
}
