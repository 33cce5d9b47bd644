"""One language goes by several codes: the Open Multilingual Wordnet writes `ita` and `cmn`, WN-LMF `it` and `zh`."""

from wordkin.errors import WordkinError


def same_language(code: str, loaded: list[str]) -> str:
    """The one of `loaded` that `code` means."""
    asked = _standard(code)
    found = [each for each in loaded if _standard(each) == asked]
    found = found or [each for each in loaded if _standard(each).partition("-")[0] == asked.partition("-")[0]]
    if len(found) > 1:
        raise WordkinError(f"language {code!r} could be {' or '.join(found)}; give one of those")
    if not found:
        only = ", ".join(loaded) or "the lexicon's own"
        raise WordkinError(f"language {code!r} is not loaded (only {only}); give its .tab file to load or --lexicon")
    return found[0]


def _standard(code: str) -> str:
    import langcodes

    return langcodes.standardize_tag(code, macro=True) if langcodes.tag_is_valid(code) else code
