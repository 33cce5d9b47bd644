"""Uses each feature that a wheel carries ready. Whatever tables this leaves in the cache go into the wheel."""

import wordkin
from wordkin.measures import MEASURES

TEXT = "She paid the cheques into her savings accounts at the bank."
OTHER_TEXT = "The payment of money to a banker"

for name, measure in MEASURES.items():
    if name in ("similar", "related") or not (measure.needs_glosses or name == "hso"):
        wordkin.explain("dog", "cat", name)
wordkin.nearest("dog")

wordkin.senses("dog")
wordkin.synonyms("dog")
wordkin.is_a("dog", "animal")

wordkin.explain_text(TEXT, OTHER_TEXT)
wordkin.disambiguate(TEXT)
wordkin.disambiguate_list(["bass", "pike", "sole"])
# `match` is left out: its one table would add 10 MB, and takes a second or two to build from these.
