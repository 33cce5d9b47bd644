"""How fast NLTK and wn are, on the same WordNet 3.0 files that wordkin reads."""

from functools import cache

import wordkin
from benchmarks.harness import warm
from tests.nltk_oracle import nltk_measure, nltk_wordnet
from wordkin.network.builtin import wordnet30
from wordkin.network.counts import semcor_frequencies
from wordkin.network.relations import PARENTS
from wordkin.runtime.files import cache_folder


def nltk_rate(measure: str, left: list[str], right: list[str], pos: str = "n") -> float:
    """Pairs a second, warm and handed ready synsets. A word is the best of its senses, as in wordkin."""
    wordnet, score = nltk_wordnet(), nltk_measure(measure)

    def senses(term: str) -> list:
        return [wordnet.synset(term)] if "." in term else wordnet.synsets(term, pos)

    return _rate(score, [(senses(a), senses(b)) for a, b in zip(left, right, strict=True)])


def _rate(score, pairs: list[tuple[list, list]]) -> float:
    def guarded(a, b) -> float:
        try:
            return score(a, b)
        except ZeroDivisionError:
            return 0.0

    if all(len(xs) == len(ys) == 1 for xs, ys in pairs):
        singles = [(a, b) for (a,), (b,) in pairs]
        plain = [(a, b) for a, b in singles if a != b]
        return len(plain) / warm(lambda: [score(a, b) for a, b in plain], 2)
    try:
        seconds = warm(lambda: [max((score(a, b) for a in xs for b in ys), default=0) for xs, ys in pairs], 2)
    except ZeroDivisionError:  # lin of entity with itself
        seconds = warm(lambda: [max((guarded(a, b) for a in xs for b in ys), default=0) for xs, ys in pairs], 2)
    return len(pairs) / seconds


@cache
def _wn_wordnet():
    """wn has no WordNet without a download, so it gets our taxonomy written as WN-LMF."""
    import wn

    folder = cache_folder() / "peers" / "wn"
    folder.mkdir(parents=True, exist_ok=True)
    wn.config.data_directory = folder
    if not wn.lexicons():
        network, links = wordnet30(), wordnet30().relations.links(PARENTS)
        synsets = [
            {"id": f"x-{each}", "ili": "", "partOfSpeech": each[-1], "relations": [], "meta": None}
            for each in network.ids.tolist()
        ]
        for source, target in zip(links.source, links.target, strict=True):
            synsets[source]["relations"].append({"target": synsets[target]["id"], "relType": "hypernym", "meta": None})
        about = {"id": "x", "version": "1", "label": "WordNet 3.0", "language": "en", "email": "", "license": ""}
        lexicon = about | {"meta": None, "entries": [], "synsets": synsets}
        wn.add_lexical_resource({"lmf_version": "1.1", "lexicons": [lexicon]}, progress_handler=None)
    return wn.Wordnet("x")


def wn_rate(measure: str, left: list[str], right: list[str]) -> float:
    """As `nltk_rate`, for noun senses."""
    from wn import similarity

    wordnet, network = _wn_wordnet(), wordnet30()
    counts = {
        f"x-{each}": count + 1 for each, count in zip(network.ids.tolist(), semcor_frequencies(network), strict=True)
    }
    frequencies = {"n": counts | {None: max(counts.values())}}
    extra = {"path": (), "wup": (), "lch": (20,)}.get(measure, (frequencies,))
    pairs = [
        tuple([wordnet.synset(f"x-{wordkin.senses(term)[0].id}")] for term in pair)
        for pair in zip(left, right, strict=True)
    ]
    return _rate(lambda a, b: getattr(similarity, measure)(a, b, *extra), pairs)
