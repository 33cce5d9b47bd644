"""WordNet's morphology, morphy(7), run backwards: every form that is one step from a word."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from wordkin.network.source import NOUN, VERB

# (ending of the form, ending of its base), for each part of speech.
_RULES: tuple[list[tuple[str, str]], ...] = (
    [("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"), ("men", "man"), ("ies", "y")],
    [("s", ""), ("ies", "y"), ("es", "e"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
    [],
)


def inflections(words: Collection[str], pos: int, exceptions: dict[str, list[str]]) -> Iterator[tuple[str, str, bool]]:
    """(form, base, sound) for words of one part of speech. A form's bases come in WordNet's order.

    A step is not `sound` if only NLTK takes it, as from *boss* to the genus *Bos*.
    """
    irregular = defaultdict(list)
    for form, bases in exceptions.items():
        for base in bases:
            irregular[base].append(form)
            if base in words:
                yield form, base, True

    def by_rule(bases: Collection[str], rules: list[tuple[str, str]]) -> Iterator[tuple[str, str]]:
        for ending, base_ending in rules:
            for base in bases:
                if base.endswith(base_ending) and (form := base.removesuffix(base_ending) + ending) not in exceptions:
                    yield form, base

    for form, base in by_rule(words, _RULES[pos]):
        yield form, base, pos != NOUN or (len(form) > 2 and not form.endswith("ss"))
    if pos == NOUN:
        yield from ((form, base, False) for form, base in by_rule(words, [("ves", "f")]))

    # A phrase can inflect in its first word (ran away), or irregularly in its last (field mice).
    if pos in (NOUN, VERB):
        phrases = defaultdict(list)
        for phrase in words:
            first, gap, rest = phrase.partition("_")
            if gap:
                phrases[first].append(phrase)
                last = rest.rpartition("_")[2]
                yield from ((phrase.removesuffix(last) + form, phrase, True) for form in irregular.get(last, ()))
        first_words = [(form, first) for first in phrases for form in irregular.get(first, ())]
        for form, first in [*first_words, *by_rule(phrases, _RULES[pos])]:
            yield from ((form + phrase.removeprefix(first), phrase, True) for phrase in phrases[first])
