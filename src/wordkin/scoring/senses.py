"""A sense as users see it."""

from dataclasses import dataclass, field

from wordkin.network.arrays import Network
from wordkin.network.source import POS_LETTERS
from wordkin.network.taxonomy import taxonomy
from wordkin.text.glosses import examples


@dataclass(frozen=True)
class Sense:
    """One meaning of a word. It serves as a term, and equals the same meaning reached through any other word.

    Attributes:
        name: Such as `dog.n.01`, which is also what `str` gives. In a taxonomy, the node's id.
        id: Such as `02084071-n`.
        pos: `n`, `v`, `a` or `r`.
        words: All the words that have this meaning.
        gloss: The definition, then any examples in double quotes.
        count: How often `form` has this meaning in SemCor.
        form: The one of `words` through which the term reached it.
        lexname: Its broad class, such as `noun.animal`, or in an ontology its namespace; empty if it has none.
        depth: The links in the longest chain of hypernyms above it, so 0 at the top.
        examples: The examples in the gloss.
        key: The sense key of `form`, such as `dog%1:05:00::`; empty if it has none.
    """

    name: str
    id: str
    pos: str
    words: tuple[str, ...]
    gloss: str
    count: int = field(compare=False)
    form: str = field(compare=False)
    lexname: str = field(compare=False)
    depth: int = field(compare=False)
    examples: tuple[str, ...] = field(compare=False)
    key: str = field(compare=False)

    def __str__(self) -> str:
        return self.name


def describe(network: Network, sense: int) -> Sense:
    synset = network.synset.item(sense)
    gloss = network.glosses[synset]
    return Sense(
        name=network.names[synset],
        id=network.ids[synset],
        pos=POS_LETTERS[network.pos.item(synset)],
        words=tuple(network.words_of(synset)),
        gloss=gloss,
        count=network.count.item(sense),
        form=network.words[sense],
        lexname=network.lexnames[network.lexfile.item(synset)],
        depth=taxonomy(network).links_below_top(synset),
        examples=tuple(examples(gloss)),
        key=network.keys[sense],
    )
