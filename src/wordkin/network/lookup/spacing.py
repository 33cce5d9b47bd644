"""People space a compound as they please: *polar bear*, *polar-bear*, *polarbear*."""

import re

import numpy as np

from wordkin.network.arrays import Network, identify
from wordkin.network.lookup.spelling import closed
from wordkin.network.relations import Relation
from wordkin.network.source import NOUN
from wordkin.runtime import ragged
from wordkin.runtime.packing import pack

MAX_SPELLINGS = 2_000_000  # in a larger vocabulary, closing up the compounds would add seconds to the first load

_SHORT_COMPOUND = re.compile(r"[^-_]+[-_][^-_]+(?:[-_][^-_]+)?")
_ENDS_IN_PARTICLE = re.compile(r"[-_]..?$")  # closed up, leg it and go in would pass for legit and goin'


def respaced(
    network: Network, forms: dict[str, int], form: np.ndarray, sense: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Given that each `form` leads to its `sense`, more forms that do, as (form, index into `sense`).

    `forms` numbers the spellings, and grows.
    """
    if len(forms) > MAX_SPELLINGS:
        return form[:0], form[:0]
    spellings = list(forms)
    compounds = [number for number, spelling in enumerate(spellings) if _SHORT_COMPOUND.fullmatch(spelling)]
    as_one_word = np.arange(len(spellings))
    as_one_word[compounds] = identify([closed(spellings[number]) for number in compounds], forms)
    group = as_one_word[form]

    # A closed spelling that meant nothing stands for the compound.
    is_new = group >= len(spellings)
    doubtful = np.flatnonzero(is_new & (network.pos[network.synset[sense]] != NOUN))
    is_new[doubtful] = [not _ENDS_IN_PARTICLE.search(spellings[number]) for number in form[doubtful].tolist()]

    rivals = np.flatnonzero(np.bincount(as_one_word)[group] > 1)
    taker, giver = _missing_parts_of_speech(network, form[rivals], group[rivals], network.synset[sense[rivals]])
    return np.append(group[is_new], taker), np.append(np.flatnonzero(is_new), rivals[giver])


def _missing_parts_of_speech(
    network: Network, form: np.ndarray, group: np.ndarray, synset: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """WordNet has *cell phone* only as a verb, and the noun as *cellphone*.

    So a compound takes the parts of speech that it lacks from its other spacings. It takes them from the closed one,
    `group`, only where one is derived from the other, as *go on* and *goon* are not.
    """
    pos = network.pos[synset]
    is_open = form != group
    taker, giver = ragged.matches(group[is_open], group)
    taker = form[is_open][taker]
    which, derived = network.relations.between_synsets([Relation.DERIVATION], both_ways=True).follow(synset)
    is_derived = np.isin(pack(taker, synset[giver]), pack(form[which], derived))
    lacks = ~np.isin(pack(taker, pos[giver]), pack(form, pos))
    taken = lacks & (is_open[giver] | is_derived)
    return taker[taken], giver[taken]
