"""wordkin cache [show | prune | clear]"""

import argparse
from collections import defaultdict
from pathlib import Path

from wordkin.cli import common
from wordkin.runtime import housekeeping
from wordkin.runtime.cache import READY
from wordkin.runtime.files import cache_folder
from wordkin.runtime.housekeeping import ENCODING, KERNEL, TABLE


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "action",
        nargs="?",
        choices=["show", "prune", "clear"],
        default="show",
        help="prune removes the files that no installation uses, and clear all but the downloads",
    )
    common.add_json(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> None:
    folder = cache_folder().absolute()
    if args.action == "show":
        _show(folder, as_json=args.json)
        return
    unwanted = housekeeping.entries(folder) if args.action == "clear" else housekeeping.unclaimed(folder)
    housekeeping.remove(unwanted)
    freed = sum(entry.size for entry in unwanted)
    if args.json:
        common.print_json({"folder": str(folder), "files": len(unwanted), "bytes": freed})
    else:
        print(f"Removed {freed / 1e6:,.1f} MB from {folder}.")


def _show(folder: Path, *, as_json: bool) -> None:
    contents = _contents(folder)
    ready = sum(entry.size for entry in housekeeping.entries(READY))
    if as_json:
        listed = {name: {"files": len(sizes), "bytes": sum(sizes)} for name, sizes in contents.items()}
        common.print_json({"folder": str(folder), "contents": listed, "bytes_in_package": ready})
        return
    if contents:
        print(folder)
        contents["total"] = [size for sizes in contents.values() for size in sizes]
        rows = [(name, len(sizes), sum(sizes) / 1e6) for name, sizes in contents.items()]
        common.print_table(rows, ["what", "files", "MB"], digits=1)
    else:
        print(f"{folder} holds nothing of wordkin's.")
    if ready:
        print(f"The package itself holds {ready / 1e6:,.0f} MB of tables for WordNet 3.0.")


def _contents(folder: Path) -> dict[str, list[int]]:
    """The sizes of the files of each sort, the largest sort first."""
    unclaimed = set(housekeeping.unclaimed(folder))
    sizes = defaultdict(list)
    for entry in housekeeping.entries(folder):
        if entry.kind not in (TABLE, KERNEL, ENCODING):
            continue
        if entry.kind == ENCODING:
            sizes["encodings"].append(entry.size)
        elif entry.code in housekeeping.own_codes():
            sizes["kernels" if entry.kind == KERNEL else entry.name.replace("-", " ")].append(entry.size)
        else:
            sizes["left by old versions" if entry in unclaimed else "of other installations"].append(entry.size)
    for path in filter(Path.is_file, folder.glob("downloads/*")):
        sizes["downloads"].append(path.stat().st_size)
    return dict(sorted(sizes.items(), key=lambda item: -sum(item[1])))
