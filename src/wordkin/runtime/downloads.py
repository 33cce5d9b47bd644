"""Public data sets, fetched once into the cache folder."""

from pathlib import Path

from wordkin.errors import WordkinError, require
from wordkin.runtime.files import cache_folder
from wordkin.runtime.progress import announced


def fetch(url: str, name: str, sha256: str | None) -> Path:
    """The local copy of `url`. A download that is cut short or fails its checksum leaves nothing behind."""
    pooch = require("pooch", "download")
    pooch.get_logger().setLevel("WARNING")
    try:
        with announced(f"Fetching {name}"):
            return Path(pooch.retrieve(url, sha256 and f"sha256:{sha256}", name, cache_folder() / "downloads"))
    except ValueError as error:
        raise WordkinError(f"{url} does not match its checksum, so it was not kept") from error
    except OSError as error:
        raise WordkinError(f"could not download {url} ({type(error).__name__})") from error
