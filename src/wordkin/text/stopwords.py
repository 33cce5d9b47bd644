"""English function words, and the dictionary phrasing that says nothing of a meaning."""

from collections.abc import Collection

CLITICS = ("'s", "'d", "'m", "'re", "'ve", "'ll")

_GROUPS = {
    "determiners": "a an the this that these those each every either neither any some all both no other another such",
    "pronouns": "i me my mine myself you your yours yourself he him his himself she her hers herself it its itself "
    "we us our ours ourselves they them their theirs themselves one ones oneself "
    "someone somebody something anyone anybody anything everyone everything nothing",
    "question words": "who whom whose which what when where why how whereby whether",
    "prepositions": "about above across after against along among around as at before behind below between by during "
    "for from in into like near of off on onto out over per than through throughout to toward towards under until "
    "up upon with within without",
    "conjunctions": "and or but nor so yet if because although though while unless since",
    "auxiliaries": "am is are was were be been being have has had having do does did doing done "
    "can could may might must shall should will would",
    "contractions": "s t d ll re ve dont doesnt didnt isnt cant wont",
    "degree and time": "not very too also only just more most much many few several quite rather then there here",
    "dictionary phrasing": "especially usually often typically sometimes generally chiefly e g e.g. i.e. etc "
    "used various relating pertaining characterized consisting",
}

STOPWORDS = frozenset(" ".join(_GROUPS.values()).split())

PREPOSITIONS = frozenset(_GROUPS["prepositions"].split())

# What disambiguation passes over. The rest of the stop words have senses worth choosing, if only at times.
_WITH_SENSES = ("degree and time", "dictionary phrasing")
FUNCTION_WORDS = STOPWORDS.difference(*(_GROUPS[name].split() for name in _WITH_SENSES)) | {
    *("not", "there", "e", "g", "e.g.", "i.e.", "etc")
}

# A user's own list, sorted so that it can be a key in the cache. None stands for the default.
StopWords = tuple[str, ...] | None

# The Perl's own list, which is under the GPL, covers only these kinds of word, and lets "one" through.
_PERL_GROUPS = ("determiners", "pronouns", "question words", "prepositions", "conjunctions")
LIKE_THE_PERL = frozenset(" ".join(map(_GROUPS.__getitem__, _PERL_GROUPS)).split()) - {"one"}


def stop_list(given: Collection[str] | None, english: bool = True) -> frozenset[str]:
    """The words to skip. The default is empty for other languages; an ending such as 's is in every English list."""
    if not english:
        return frozenset(given or ())
    return frozenset(STOPWORDS if given is None else given).union(CLITICS)
