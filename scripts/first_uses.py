"""Uses each feature that a wheel carries ready, and prints the path of every table that this opens."""

import sys

import wordkin
from wordkin.measures import MEASURES

TEXT = "She paid the cheques into her savings accounts at the bank."
OTHER_TEXT = "The payment of money to a banker"


def print_table_opened(event: str, details: tuple) -> None:
    if event == "open" and str(details[0]).endswith(".arrays"):
        print(details[0])


sys.addaudithook(print_table_opened)

for name, measure in MEASURES.items():
    if name in ("similar", "related") or not (measure.needs_glosses or name == "hso"):
        wordkin.explain("dog", "cat", name)
wordkin.nearest("dog")

wordkin.senses("dog")
wordkin.synonyms("dog")
wordkin.is_a("dog", "animal")

for name in "similar", "related":
    wordkin.explain_text(TEXT, OTHER_TEXT, measure=name)
wordkin.disambiguate(TEXT)
wordkin.disambiguate_list(["bass", "pike", "sole"])
# `match` is left out: its one table would add 10 MB, and takes a second or two to build from these.
