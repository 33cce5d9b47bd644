"""NLTK and wn, set up on the same WordNet 3.0 files that wordkin reads. The tests use NLTK from here too."""

import tempfile
import warnings
import zipfile
from collections import defaultdict
from functools import cache
from pathlib import Path

import wordkin
from benchmarks.harness import warm
from wordkin.files import cache_folder
from wordkin.lexicon.builtin import ARCHIVE, wordnet30
from wordkin.lexicon.counts import semcor_frequencies
from wordkin.lexicon.source import PARENTS


def nltk_data() -> Path:
    folder = cache_folder() / "peers" / "nltk_data"
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with zipfile.ZipFile(ARCHIVE) as archive:
            scratch = Path(tempfile.mkdtemp(dir=folder.parent))
            archive.extractall(scratch / "corpora" / "wordnet")
        scratch.rename(folder)
    return folder


@cache
def nltk_wordnet():
    import nltk
    from nltk.corpus import wordnet

    nltk.data.path.insert(0, str(nltk_data()))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        wordnet.ensure_loaded()
    return wordnet


@cache
def nltk_counts() -> dict[str, dict[int, float]]:
    """SemCor counts as NLTK would read them from ic-semcor.dat, which a test shows them to equal."""
    network, wordnet = wordnet30(), nltk_wordnet()
    counts: dict[str, dict[int, float]] = {"n": defaultdict(float), "v": defaultdict(float)}
    for name, frequency in zip(network.ids.tolist(), semcor_frequencies(network).tolist(), strict=True):
        if frequency and name[-1] in counts:
            synset = wordnet.synset_from_pos_and_offset(name[-1], int(name[:8]))
            counts[name[-1]][synset.offset()] = frequency
            counts[name[-1]][0] += frequency * (not synset.hypernyms() and not synset.instance_hypernyms())
    return counts


def nltk_measure(measure: str):
    """A function of two NLTK synsets."""
    method = getattr(type(nltk_wordnet().synset("dog.n.01")), f"{measure}_similarity")
    if measure in ("res", "lin", "jcn"):
        counts = nltk_counts()
        return lambda a, b: method(a, b, counts)
    return method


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
        network, links = wordnet30(), wordnet30().links(*PARENTS)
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
