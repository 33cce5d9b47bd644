"""Corpus frequencies of synsets, each including those of its descendants, as WordNet::Similarity keeps them."""

import hashlib
import re
from pathlib import Path

import numpy as np

from wordkin.errors import WordkinError
from wordkin.network.arrays import Network
from wordkin.network.relations import CHILDREN, PARENTS
from wordkin.network.source import POS_LETTERS, VERB
from wordkin.network.taxonomy import VIRTUAL_ROOT, cycles, taxonomy, top_down
from wordkin.runtime import ragged
from wordkin.runtime.files import PathLike, replacing

_COUNT_LINE = re.compile(r"(\d{1,8})([nv])\s+(\d+\.?\d*(?:e[-+]?\d\d?)?)(?:\s+ROOT)?", re.IGNORECASE)
_OFFSET = re.compile(r"(?:^|-)(\d{8})-([nvars])$")  # 02084071-n, omw-en-02084071-n
_VERSION = "wnver::"
_WORDNET_30 = "eOS9lXC6GvMWznF1wkZofDdtbBU"  # WordNet::Similarity's hash of it


def semcor_frequencies(network: Network) -> np.ndarray:
    """By synset, summed down the hyponym links from the tops: a descendant counts once for each route to it."""
    links = network.relations.links(CHILDREN)
    acyclic = cycles(links.target, links.source) < 0
    child = links.target[acyclic]
    parent = links.source[acyclic]
    starts = ragged.starts_by(parent, len(network))
    by_level = [ragged.items_of(starts, level)[1] for level in top_down(child, parent, len(network))]
    reached = np.bincount(network.relations.links(PARENTS).source, minlength=len(network)) == 0
    for link in by_level:
        reached[child[link[reached[parent[link]]]]] = True
    frequency = network.synset_counts()
    for link in reversed(by_level):
        np.add.at(frequency, parent[link], frequency[child[link]])
    return frequency * reached


def is_count_file(path: PathLike) -> bool:
    """Whether it opens as WordNet::Similarity's files do, and not as a table."""
    with Path(path).open("rb") as file:
        head = file.read(1000).replace(b"\0", b"").decode("ascii", "ignore")  # which reads the same in UTF-16
    line = head.strip().partition("\n")[0].strip()
    return not line or line.lower().startswith(_VERSION) or bool(_COUNT_LINE.fullmatch(line))


def read_counts(network: Network, path: PathLike) -> np.ndarray:
    """By synset, from a file of lines such as `1740n 128767 ROOT` under a `wnver::` line."""
    from wordkin.tables import read_text

    counts = {}
    version = ""
    for number, line in enumerate(map(str.strip, read_text(path).splitlines()), 1):
        if found := _COUNT_LINE.fullmatch(line):
            counts[f"{int(found[1])}{found[2].lower()}"] = float(found[3])
        elif line.lower().startswith(_VERSION):
            version = line[len(_VERSION) :].strip()
        elif line:
            raise WordkinError(f"{path}, line {number}: expected a count such as '1740n 128767', not {line[:40]!r}")
    if not any(counts.values()):
        raise WordkinError(f"{path} holds no counts")
    labels, are_offsets = _labels(network.base)
    if are_offsets and (matching := len(counts.keys() & labels)) < len(counts):
        raise WordkinError(
            f"{path} was counted for another wordnet: only {matching:,} of its {len(counts):,} offsets"
            f" are in {network.title}"
        )
    if not are_offsets and version != _version(network.base):
        raise WordkinError(f"{path} was counted for another lexicon than {network.title}, or another version of it")
    return np.array([counts.get(label, 0.0) for label in labels] + [0.0] * (len(network) - len(labels)))


def write_counts(network: Network, own: np.ndarray, path: PathLike) -> None:
    """Add the count of each synset itself to its ancestors', once however many routes lead there, and save them."""
    tree = taxonomy(network)
    labels = _labels(network.base)[0]  # added words count only for their ancestors
    by_node = np.zeros(len(tree.pos))
    by_node[tree.node] = own
    totals = tree.totals(by_node)[tree.node].tolist()
    below_root = np.isin(tree.realm, tree.realm[tree.synset == VIRTUAL_ROOT])
    is_top = (tree.depth == 1 + below_root)[tree.node].tolist()
    with replacing(path) as scratch, scratch.open("w", encoding="ascii", newline="\n") as file:
        file.write(f"{_VERSION}{_version(network.base)}\n")
        for synset in np.flatnonzero(network.base.pos <= VERB).tolist():
            count = f"{totals[synset]:.9f}".rstrip("0").rstrip(".")
            file.write(f"{labels[synset]} {count}{' ROOT' * is_top[synset]}\n")


def _labels(network: Network) -> tuple[list[str], bool]:
    """What a count file calls each synset, and whether these are offsets. If not, they count from 1."""
    found = [_OFFSET.search(each) for each in network.ids.tolist()]
    offsets = [f"{int(each[1])}{each[2]}" for each in found if each]
    if len(set(offsets)) == len(network):
        return offsets, True
    return [f"{number}{POS_LETTERS[pos]}" for number, pos in enumerate(network.pos.tolist(), 1)], False


def _version(network: Network) -> str:
    if network.imagenet:
        return _WORDNET_30
    return "wordkin1-" + hashlib.sha256("\n".join(network.ids.tolist()).encode()).hexdigest()[:24]
