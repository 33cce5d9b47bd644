"""Installs wordkin into new environments outside the checkout, and runs the main job in each with no network.

python scripts/check_install.py                               the wheel, with pip, on this Python
python scripts/check_install.py --all python3.11 python3.13   also the sdist and a git URL, and uv, on each Python

--all also runs the tests on the first Python, with the lowest version of each dependency that pyproject.toml allows.
"""

import argparse
import itertools
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LARGEST_WHEEL = 95_000_000  # bytes; PyPI takes 100 MB
UV = (sys.executable, "-m", "uv")

JOB = """
import sys
from importlib.resources import files

def no_network(event, _):
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise RuntimeError("wordkin reached for the network")

sys.addaudithook(no_network)
import wordkin

assert sys.prefix in wordkin.__file__ and (files(wordkin) / "py.typed").is_file()
assert wordkin.similarity("dog.n.01", "cat.n.01", measure="wup") == 6 / 7
assert wordkin.pairs(["car"] * 50_000, ["automobile"] * 50_000, measure="lin").min() == 1
assert wordkin.similarity("car", "automobile") > wordkin.similarity("car", "road")
"""


# Each must answer from the wheel's own tables, with these words in its output.
FIRST_COMMANDS = [
    (["sim", "dog", "cat"], "0.5"),
    (["sim", "car", "automobile", "-m", "related"], "0.99"),
    (["sim", "dog", "cat", "-m", "path"], "0.2"),
    (["sim", "car", "automobile", "-m", "lin"], "1"),
    (["explain", "dog", "cat", "-m", "wup"], "carnivore.n.01"),
    (["nearest", "dog"], "poodle"),
    (["text", "Hot dogs were sold at the fairs", "Hot dogs were sold at the fairs"], "1"),
    (["disambiguate", "He fished from the bank of the river."], "bank.n.01"),
]


def environment_with(cache: Path) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "WORDKIN_QUIET")}
    return inherited | {"WORDKIN_CACHE": str(cache)}


def run(*command: object, folder: Path) -> str:
    environment = environment_with(folder / "cache")
    return subprocess.check_output(list(map(str, command)), cwd=folder, env=environment, text=True)


def check_first_commands(wordkin: Path, folder: Path) -> None:
    """With a cache that cannot be written, building any table brings a notice."""
    (folder / "file").touch()  # permissions do not bind root, but nobody can make a folder inside a file
    environment = environment_with(folder / "file" / "cache")
    for command, expected in FIRST_COMMANDS:
        done = subprocess.run([wordkin, *command], cwd=folder, env=environment, capture_output=True, text=True)
        if done.returncode or done.stderr or expected not in done.stdout:
            sys.exit(f"with a read-only cache, wordkin {' '.join(command)} gave\n{done.stdout}{done.stderr}")


def new_environment(python: str, folder: Path) -> Path:
    """The folder of its programs."""
    run(shutil.which(python) or python, "-m", "venv", "env", folder=folder)
    return folder / "env" / ("Scripts" if os.name == "nt" else "bin")


def check(python: str, installer: str, source: object, beside: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        programs = new_environment(python, folder)
        if installer == "uv":
            run(*UV, "pip", "install", "-q", "--python", programs / "python", source, *beside, folder=folder)
        else:
            run(programs / "pip", "install", "-q", source, *beside, folder=folder)
        run(
            programs / "python",
            "-c",
            JOB + "".join(f"import {each.partition('>')[0]}\n" for each in beside),
            folder=folder,
        )
        if built := [path.name for path in folder.glob("cache/*.arrays")]:
            sys.exit(f"the first use built {', '.join(built)}")
        check_first_commands(programs / "wordkin", folder)
    print(f"ok: {Path(str(source)).name} with {installer} on {Path(python).name}", *beside, flush=True)


def check_lowest(python: str, wheel: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        installed = new_environment(python, folder) / "python"
        lowest = ["--extra", "all", "--resolution", "lowest-direct", "--no-deps", "--no-header", "--no-annotate"]
        pins = run(*UV, "pip", "compile", "-q", "--python", installed, *lowest, ROOT / "pyproject.toml", folder=folder)
        (folder / "lowest.txt").write_text(pins)
        run(*UV, "pip", "install", "-q", "--python", installed, "-c", "lowest.txt", f"{wheel}[dev]", folder=folder)
        try:
            run(installed, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider", ROOT / "tests", folder=folder)
        except subprocess.CalledProcessError as failure:
            sys.exit(f"{failure.output}\nthe tests fail with\n{pins}")
    print(f"ok: the tests on {Path(python).name} with", *pins.split(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pythons", nargs="*", default=[sys.executable])
    parser.add_argument("--all", action="store_true")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        built = Path(name)
        run(sys.executable, "-m", "build", "--outdir", built, ROOT, folder=built)  # the wheel is made from the sdist
        [wheel], [sdist] = built.glob("*.whl"), built.glob("*.tar.gz")
        if (size := wheel.stat().st_size) > LARGEST_WHEEL:
            sys.exit(f"the wheel has {size:,} bytes, and may have {LARGEST_WHEEL:,}")
        print(f"ok: the wheel has {size / 1e6:.1f} MB", flush=True)
        with zipfile.ZipFile(wheel) as outer, zipfile.ZipFile(outer.open("wordkin/network/wordnet-3.0.zip")) as wordnet:
            if "LICENSE" not in wordnet.namelist():
                sys.exit("the wheel lacks WordNet's licence")
        sources = [wheel, sdist, f"git+{ROOT.as_uri()}"] if args.all else [wheel]
        for python, installer, source in itertools.product(
            args.pythons, ["pip", "uv"] if args.all else ["pip"], sources
        ):
            # The build needs the old wn, so a build from source is where a user's new wn could get in the way.
            check(python, installer, source, ["wn>=1", "nltk"] if source == sdist else [])
        if args.all:
            check_lowest(args.pythons[0], wheel)


if __name__ == "__main__":
    main()
