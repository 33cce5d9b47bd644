"""The brain study's speed and accuracy, each beside its target: python -m benchmarks.brain [DATA] [--folds N]

DATA is the folder that holds mitchell2008/ and pereira2018/. Without it, only the planted recordings are run.
Needs 600 MB free in the temporary folder.
"""

import argparse
import tempfile
import time
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.harness import WORDKIN, heading, once, process, report, warm
from tests.brain.oracle import planted, refit, write_mat
from wordkin import brain
from wordkin.tables import write_table

DATA = Path(__file__).parents[2] / "shared" / "data" / "brain"
REFITTED_FOLDS = 200


def full_size(folds: int) -> None:
    heading("Planted recordings, 360 x 21,000, with 500 voxels and the penalty chosen in each fold")
    random = np.random.default_rng(0)
    words, values = [f"word{number}" for number in range(60)], random.normal(size=(60, 25))
    space, pairs = brain.Features("planted", words, values), list(combinations(range(60), 2))
    sample = random.permutation(len(pairs))[:folds]
    # Pure noise is the hardest case: the least stable voxels are then nearest to being chosen.
    for kind, signal in ("planted signal", 0.15), ("pure noise", 0.0):
        data = planted(values, 21_000, seed=1, signal=signal)
        run = partial(brain.evaluate, brain.Recordings.from_arrays(words, {"P1": data}), space)
        ours, start = warm(run), time.perf_counter()
        with threadpool_limits(1):  # both sides get one core
            plain = [refit(values, data, pairs[fold], "ridge", 500).margin for fold in sample]
        theirs = (time.perf_counter() - start) * len(pairs) / len(sample)
        np.testing.assert_allclose(run().models["planted"].margins[0, sample], plain, atol=1e-8)
        report(f"{kind}, a participant", ours, "s", most=0.8)
        detail = f"{theirs:.0f} s, scaled from {len(sample):,} folds"
        report(f"{kind}, against refitting each fold", theirs / ours, "x", least=100, detail=detail)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number in range(1, 10):
            write_mat(folder / f"data-science-P{number}.mat", words, planted(values, 21_000, number), number)
        write_table(folder / "planted.csv", ["word", *(f"f{n}" for n in range(25))], [words, *values.T])
        seconds, megabytes = process([WORDKIN, "brain", "evaluate", folder, "-f", folder / "planted.csv"])
    report("nine .mat files by the command", megabytes, "MB", most=2000, detail=f"{seconds:.1f} s")


def mitchell(folder: Path) -> None:
    heading("stable500.npz, whose voxels were chosen beforehand on all 60 nouns")
    recordings, verb25 = brain.load_recordings(folder / "stable500.npz"), folder / "verb25.csv"
    models = brain.evaluate(recordings, ["wordnet", verb25]).models
    for name, label, target in ("wordnet", "wordnet", 83), ("combined", "wordnet with verb25", 85):
        detail = f"P4 to P9: {np.mean(list(models[name].participants.values())[3:]):.1%}"
        report(f"accuracy, {label}", 100 * models[name].accuracy, "%", least=target, detail=detail)
    command = [
        WORDKIN,
        "brain",
        "evaluate",
        folder / "stable500.npz",
        "-f",
        "wordnet",
        "--categories",
        folder / "words.csv",
    ]
    process(command)
    report("the command, with intervals and the baseline", process(command)[0], "s", most=2)
    for label, spaces, model, target in [
        ("least squares", verb25, "ols", 30),
        ("the default model", "wordnet", "ridge", 120),
        ("two spaces stacked", ["wordnet", verb25], "ridge", 120),
    ]:
        seconds = once(partial(brain.evaluate, recordings, spaces, model=model, permutations=1000))
        report(f"1,000 permutations, {label}", seconds, "s", most=target)
    brain.features("lesk,vector", recordings.words, convention="perl")  # fills the cache
    report("the whole reproduction", process([WORDKIN, "reproduce", "brain", folder])[0], "s", most=60)


def pereira(folder: Path) -> None:
    heading("Leave-two-out on 180 words, with the wordnet space")
    for path in sorted(folder.glob("*.npz")):
        run = partial(brain.evaluate, brain.load_recordings(path), "wordnet", voxels=None)
        report(path.stem, once(run), "s", most=5, detail=f"accuracy {run().models['wordnet'].accuracy:.3f}")
    everyone = brain.evaluate(brain.load_recordings(folder), "wordnet", voxels=None).models["wordnet"]
    report("accuracy", 100 * everyone.accuracy, "%", least=64.5)


def main(data: Path = DATA, folds: int = REFITTED_FOLDS) -> None:
    full_size(folds)
    if not data.is_dir():
        heading(f"Skipping the real recordings: there is no {data}")
        return
    mitchell(data / "mitchell2008")
    pereira(data / "pereira2018")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=DATA)
    parser.add_argument("--folds", type=int, default=REFITTED_FOLDS, help="how many of the 1,770 folds to refit")
    main(**vars(parser.parse_args()))
