"""The WordNet 3.0 that comes inside the package."""

from functools import cache
from pathlib import Path

from wordkin.network.arrays import Network
from wordkin.network.source import Source

ARCHIVE = Path(__file__).with_name("wordnet-3.0.zip")


@cache
def wordnet30() -> Network:
    # The build checks the archive's content, so its name identifies it.
    return Network(ARCHIVE.name, _read)


def irregular_nouns() -> dict[str, list[str]]:
    import zipfile

    from wordkin.network.readers.wndb import read_exceptions

    with zipfile.ZipFile(ARCHIVE) as archive:
        return read_exceptions(archive.read("noun.exc").decode())


def _read() -> Source:
    import zipfile

    from wordkin.network.readers.wndb import read_wndb

    with zipfile.ZipFile(ARCHIVE) as archive:
        source = read_wndb("WordNet 3.0", lambda name: archive.read(name).decode())
    source.imagenet = True
    return source
