"""Where other tools differ from wordkin's defaults. The code asks a convention these questions, and never its name."""

from enum import Enum, auto
from typing import NamedTuple


class Depths(Enum):
    """How the path measures count links and depths. `measures/taxonomic/depths.py` works each out."""

    LONGEST_CHAIN = auto()
    ROOT_ABOVE_EVERY_TOP = auto()
    ROOT_BEYOND_FARTHEST_ANCESTOR = auto()


class Convention(NamedTuple):
    """The parameters of the one implementation. The defaults are wordkin's own."""

    name: str = "default"
    measures: tuple[str, ...] | None = None  # those that the tool has; None for all

    # Looking words up.
    unsound_base_forms: bool = False  # boss also finds the genus Bos
    base_form_only_as_fallback: bool = False  # the first one, and only if the word has no senses of its own
    respaces: bool = True  # polarbear finds polar bear, and wine glass finds wineglass

    # Every measure.
    symmetric: bool = True
    identical_senses_score_one: bool = True  # whatever a bounded measure's formula would give

    # The path measures.
    depths: Depths = Depths.LONGEST_CHAIN
    wup_prefers_first_sense: bool = False  # as the subsumer, to others as deep

    # Information content.
    information_source: str | None = None  # in place of each measure's own default
    smooths_counts: bool = True
    uncounted_content_is_zero: bool = False  # as against undefined
    reciprocal_jcn: bool = False  # 1 / distance, which is unbounded
    jcn_has_ceiling: bool = False  # the reciprocal of no distance, which is otherwise undefined

    # Glosses and links.
    reads_raw_glosses: bool = False  # as `text/perl_glosses.py` describes
    raw_cooccurrences: bool = False  # gloss vectors are made of counts, not of mutual information
    follows_links_by_word: bool = False  # a link between words does not serve the rest of their synsets
    hso_misses_turns: bool = False
    hso_minds_letter_case: bool = False

    def offers(self, measure: str) -> bool:
        return self.measures is None or measure in self.measures


DEFAULT = Convention()

PERL = Convention(
    name="perl",
    measures=("path", "wup", "lch", "res", "lin", "jcn", "lesk", "vector", "vector_pairs", "hso"),
    base_form_only_as_fallback=True,
    respaces=False,
    symmetric=False,
    identical_senses_score_one=False,
    depths=Depths.ROOT_ABOVE_EVERY_TOP,
    information_source="semcor",
    smooths_counts=False,
    uncounted_content_is_zero=True,
    reciprocal_jcn=True,
    jcn_has_ceiling=True,
    reads_raw_glosses=True,
    raw_cooccurrences=True,
    follows_links_by_word=True,
    hso_misses_turns=True,
    hso_minds_letter_case=True,
)

NLTK = Convention(
    name="nltk",
    measures=("path", "wup", "lch", "res", "lin", "jcn"),
    unsound_base_forms=True,
    respaces=False,
    symmetric=False,
    depths=Depths.ROOT_BEYOND_FARTHEST_ANCESTOR,
    wup_prefers_first_sense=True,
    information_source="semcor",
    smooths_counts=False,
    reciprocal_jcn=True,
)

CONVENTIONS = {each.name: each for each in (PERL, NLTK)}
