"""NLTK, set up on the same WordNet 3.0 files that wordkin reads."""

import tempfile
import warnings
import zipfile
from collections import defaultdict
from functools import cache
from pathlib import Path

from wordkin.network.builtin import ARCHIVE, wordnet30
from wordkin.network.counts import semcor_frequencies
from wordkin.runtime.files import cache_folder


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
