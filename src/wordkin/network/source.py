"""What every reader produces: a wordnet or taxonomy as plain columns."""

from dataclasses import dataclass, field

from wordkin.errors import some, warn

ENGLISH = ("eng", "en")
POS_LETTERS = "nvar"
POS_NAMES = ("noun", "verb", "adjective", "adverb")
NOUN, VERB, ADJECTIVE, ADVERB = range(4)
# The ways in which people write a part of speech, with the Penn Treebank's tags and the Universal ones.
POS_TAGS = {
    **dict.fromkeys(["n", "nn", "nns", "nnp", "nnps", "propn", "noun", "nouns"], "n"),
    **dict.fromkeys(["v", "vb", "vbd", "vbg", "vbn", "vbp", "vbz", "aux", "verb", "verbs"], "v"),
    **dict.fromkeys(["a", "j", "s", "jj", "jjr", "jjs", "adj", "adjective", "adjectives"], "a"),
    **dict.fromkeys(["r", "rb", "rbr", "rbs", "adv", "adverb", "adverbs"], "r"),
}

# WordNet's lexicographer files, which sort its synsets into broad classes, by their numbers in lexnames(5).
LEXNAMES = """
    adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body noun.cognition
    noun.communication noun.event noun.feeling noun.food noun.group noun.location noun.motive noun.object noun.person
    noun.phenomenon noun.plant noun.possession noun.process noun.quantity noun.relation noun.shape noun.state
    noun.substance noun.time verb.body verb.change verb.cognition verb.communication verb.competition verb.consumption
    verb.contact verb.creation verb.emotion verb.motion verb.perception verb.possession verb.social verb.stative
    verb.weather adj.ppl
""".split()  # noqa: SIM905

# For each part of speech, an irregular form and its base forms.
Exceptions = list[dict[str, list[str]]]


@dataclass
class Source:
    """A *synset* is a meaning. A *sense* is one word of one synset. Links refer to both by position."""

    title: str
    english: bool = True  # whether English inflections lead to its words
    named_by_id: bool = False  # whether a synset goes by its id and not by a name like dog.n.01
    imagenet: bool = False  # whether its ids are the offsets of WordNet 3.0
    exceptions: Exceptions = field(default_factory=lambda: [{} for _ in POS_LETTERS])
    aliases: dict[str, int] = field(default_factory=dict)  # a synset by an id that is not, or no longer, its own
    obsolete: dict[str, list[str]] = field(default_factory=dict)  # by a folded id that is gone, those to use instead

    # One item a synset.
    ids: list[str] = field(default_factory=list)
    pos: list[str] = field(default_factory=list)  # n, v, a, r, or s for a satellite adjective
    glosses: list[str] = field(default_factory=list)  # the definition, then examples in double quotes; may be ""
    lexnames: list[str] = field(default_factory=list)  # such as noun.animal, or ""; may be left empty
    realms: list[int] = field(default_factory=list)  # numbers its separate hierarchies; if empty, by part of speech

    # One item a sense, in the order of the synsets. Every synset has at least one.
    synsets: list[int] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    ranks: list[int] = field(default_factory=list)  # orders the senses of a word; ties keep the order of the synsets
    counts: list[int] = field(default_factory=list)  # occurrences in a sense-tagged corpus
    keys: list[str] = field(default_factory=list)  # such as dog%1:05:00::, or ""

    # (source synset, relation, target synset, source sense or WHOLE_SYNSET, target sense or WHOLE_SYNSET), flattened.
    # A relation that has an inverse is listed in both directions.
    links: list[int] = field(default_factory=list)
    other_relations: list[str] = field(default_factory=list)  # the names of those numbered on from `Relation`


def warn_of_dangling(name: str, targets: list[str]) -> None:
    """Published wordnets have the odd link that leads nowhere, which is no reason to refuse the rest."""
    if targets:
        links = f"{len(targets):,} link{'s' * (len(targets) > 1)}"
        warn(f"left out {links} to what {name} does not define: {some(dict.fromkeys(targets))}")
