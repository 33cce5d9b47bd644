"""The brain study's speed and accuracy, each beside its target: python -m benchmarks.brain [DATA] [--folds N]

DATA is the folder that holds mitchell2008/ and pereira2018/. Without it, only the planted recordings are run.
Needs a POSIX system and 600 MB free in the temporary folder.
"""

import argparse
import sys
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np

from benchmarks.brain_plain import planted, refit, write_mat
from benchmarks.files import cost
from wordkin import WordkinWarning, brain
from wordkin.cli.common import print_table
from wordkin.tables import write_table

Row = tuple[str, str, str]
QUIETLY = ["sh", "-c", '"$@" > /dev/null 2>&1', "sh", sys.executable, "-m", "wordkin"]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def full_size(folds: int) -> Iterator[Row]:
    random = np.random.default_rng(0)
    words, values = [f"word{number}" for number in range(60)], random.normal(size=(60, 25))
    space, pairs = brain.Features("planted", words, values), list(combinations(range(60), 2))
    sample = random.permutation(len(pairs))[:folds]
    # Pure noise is the hardest case: the least stable voxels are then nearest to being chosen.
    for kind, signal in ("planted signal", 0.15), ("pure noise", 0.0):
        data = planted(values, 21_000, seed=1, signal=signal)
        recordings = brain.Recordings.from_arrays(words, {"P1": data})
        run = partial(brain.evaluate, recordings, space)
        margins = run().models["planted"].margins[0]
        ours = np.median([seconds(run) for _ in range(3)])
        start = time.perf_counter()
        plain = [refit(values, data, pairs[fold], "ridge", 500).margin for fold in sample]
        theirs = (time.perf_counter() - start) * len(pairs) / len(sample)
        np.testing.assert_allclose(margins[sample], plain, atol=1e-8)
        yield f"360 x 21,000, {kind}: a participant", f"{ours:.2f} s", "about 0.8 s"
        yield f"  against refitting ({theirs:.0f} s, from {len(sample):,} folds)", f"{theirs / ours:.0f}x", "100x"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number in range(1, 10):
            write_mat(folder / f"data-science-P{number}.mat", words, planted(values, 21_000, number), number)
        write_table(folder / "planted.csv", ["word", *(f"f{n}" for n in range(25))], [words, *values.T])
        spent = cost(*QUIETLY, "brain", "evaluate", folder, "-f", folder / "planted.csv")
    yield f"nine .mat files by the command ({spent.seconds:.1f} s)", f"{spent.megabytes:,.0f} MB", "under 2,000 MB"


def mitchell(folder: Path) -> Iterator[Row]:
    recordings, verb25 = brain.load_recordings(folder / "stable500.npz"), folder / "verb25.csv"
    models = brain.evaluate(recordings, ["wordnet", verb25]).models
    for name, label, target in ("wordnet", "wordnet", "0.81"), ("combined", "wordnet with verb25", "0.85"):
        yield f"stable500 accuracy, {label}", f"{models[name].accuracy:.3f}", target
        yield "  on P4 to P9", f"{np.mean(list(models[name].participants.values())[3:]):.3f}", ""
    for label, spaces, model, target in [
        ("least squares", verb25, "ols", "30 s"),
        ("default model", "wordnet", "ridge", "120 s"),
        ("two stacked", ["wordnet", verb25], "ridge", "120 s"),
    ]:
        took = seconds(partial(brain.evaluate, recordings, spaces, model=model, permutations=1000))
        yield f"1,000 permutations, {label}", f"{took:.1f} s", target
    brain.features("lesk,vector", recordings.words, convention="perl")  # fills the cache
    yield "the whole reproduction", f"{cost(*QUIETLY, 'reproduce', 'brain', folder).seconds:.1f} s", "60 s"


def pereira(folder: Path) -> Iterator[Row]:
    for path in sorted(folder.glob("*.npz")):
        start = time.perf_counter()
        score = brain.evaluate(brain.load_recordings(path), "wordnet", voxels=None).models["wordnet"]
        yield f"180 words, {path.stem} (accuracy {score.accuracy:.3f})", f"{time.perf_counter() - start:.2f} s", "5 s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path(__file__).parents[2] / "shared/data/brain")
    parser.add_argument("--folds", type=int, default=200, help="how many of the 1,770 folds to refit (200)")
    args = parser.parse_args()
    warnings.simplefilter("ignore", WordkinWarning)
    rows = list(full_size(args.folds))
    if args.data.is_dir():
        rows += [*mitchell(args.data / "mitchell2008"), *pereira(args.data / "pereira2018")]
    else:
        print(f"skipping the real recordings: there is no {args.data}", file=sys.stderr)
    print_table(rows, ["", "measured", "target"])


if __name__ == "__main__":
    main()
