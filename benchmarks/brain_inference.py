"""The brain tests' error rates, and RSA's speed: python -m benchmarks.brain_inference [DATA] [--studies N]

DATA is the folder that holds mitchell2008/ and kriegeskorte2008/. Without it, only the simulations are run.
"""

import argparse
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.spatial.distance import squareform
from threadpoolctl import threadpool_limits

from benchmarks.brain import DATA
from benchmarks.harness import heading, once, report, warm
from tests.brain.oracle import simulated
from wordkin import brain

WORDS = [f"word{number}" for number in range(60)]
STUDIES = 400
RESAMPLES = 1000
HALVINGS = 100


def errors(studies: int) -> None:
    for people, voxels in (9, 100), (9, 500), (1, 100), (1, 500):
        heading(f"{studies} simulated studies: {people} participant(s), 60 words, {voxels} voxels with a noise of 9")
        found = []
        for study in range(studies):
            arrays, spaces = simulated([people, voxels, study], people, voxels)
            models = [brain.Features(name, WORDS, values) for name, values in spaces.items()]
            result = brain.evaluate(brain.Recordings.from_arrays(WORDS, arrays), models, voxels="all", combine=[])
            tests = {(each.second, each.first): each.uncorrected_p for each in result.differences()}
            equals = [tests[f"{name}1", f"{name}2"] for name in ("copy", "poor", "useless")]
            found.append([tests["true", "copy1"], *equals, result.models["useless1"].estimate.p()])
        power, *alarms = 100 * np.mean(np.less(found, 0.05), axis=0)
        report("the true features' lead over a noisy copy is found", power, "%", least=80 * (people > 1))
        kinds = "two good copies", "two poor copies", "two useless spaces", "a useless space and 0.5"
        for kind, share in zip(kinds, alarms, strict=True):
            report(f"false alarms between {kind}", share, "%", most=5)


def real_spaces(folder: Path) -> list[brain.Features]:
    words = brain.load_recordings(folder / "stable500.npz").words
    files = [
        "verb25.csv",
        "questions218.csv",
        *(f"published-2010/{name}.csv" for name in ("lin_lesk", "lch", "vector")),
    ]
    noise = brain.Features("noise", words, np.random.default_rng(0).normal(size=(60, 25)))
    return [brain.features("wordnet", words), *(brain.features(folder / name, words) for name in files), noise]


def stacking(recordings: brain.Recordings, spaces: list[brain.Features]) -> None:
    heading("stacked against its best member on stable500.npz, for every two and three of seven spaces")
    losses = []
    for chosen in [*combinations(spaces, 2), *combinations(spaces, 3)]:
        *members, combined = (score.accuracy for score in brain.evaluate(recordings, chosen).models.values())
        losses.append(max(members) - combined)
    report(
        "the worst loss", 100 * max(*losses, 0), "points", most=0.5, detail=f"mean gain {-100 * np.mean(losses):.2f}"
    )


def standard_errors(recordings: brain.Recordings, spaces: list[brain.Features]) -> None:
    heading("Standard errors on stable500.npz, as a share of those from refitting to two halves of the words")

    def figures(rows: np.ndarray) -> list[float]:
        arrays = {name: person.data[:, rows] for name, person in recordings.participants.items()}
        half = brain.Recordings.from_arrays(np.take(recordings.words, rows), arrays)
        first, second, combined = (score.accuracy for score in brain.evaluate(half, spaces).models.values())
        return [first, second, first - second, combined - first]

    orders = (np.random.default_rng(seed).permutation(60) for seed in range(HALVINGS))
    refitted = np.sqrt(np.mean([np.subtract(figures(each[:30]), figures(each[30:])) ** 2 for each in orders], 0)) / 2
    first, second, combined = (score.pair_means for score in brain.evaluate(recordings, spaces).models.values())
    ours = {"wordnet": first, "verb25": second, "their difference": first.minus(second)}
    for (name, means), error in zip(
        (ours | {"combined less wordnet": combined.minus(first)}).items(), refitted, strict=True
    ):
        detail = f"the margins' own: {100 * means.resampled.mean(axis=1).std() / error:.0f}%"
        report(name, 100 * means.estimate().error / error, "%", detail=detail)


def rsa_speed(folder: Path) -> None:
    from rsatoolbox.inference import eval_bootstrap
    from rsatoolbox.model import ModelFixed
    from rsatoolbox.rdm import RDMs

    heading(f"RSA of 92 pictures and three models, with {RESAMPLES:,} resamples, against rsatoolbox on one core")
    for name in "human_it", "judgements":
        data = brain.load_distances(folder / f"{name}.npz")
        models = brain.rsa(data, [folder / "animacy.csv", "wup", "wordnet"], resamples=10).comparison.models
        pairs = {key: model.pairs for key, model in models.items()}
        rdms = RDMs(np.array([squareform(matrix) for matrix in data.participants.values()]))
        fixed = [ModelFixed(key, values) for key, values in pairs.items()]
        run = partial(brain.rsa, data, pairs, resamples=RESAMPLES, threads=1)
        with threadpool_limits(1):
            ours = warm(run)
            # By default it resamples its noise ceiling too, which wordkin does not.
            for resampled, label in (False, "with a fixed ceiling"), (True, "by default"):
                settings = {"method": "rho-a", "N": RESAMPLES, "boot_noise_ceil": resampled, "verbose": -1}
                theirs = once(partial(eval_bootstrap, fixed, rdms, **settings))
                work = f"{len(data.participants)} participants, eval_bootstrap {label}"
                report(work, theirs / ours, "x", least=50, detail=f"{ours:.3f} s and {theirs:.1f} s")


def main(data: Path = DATA, studies: int = STUDIES) -> None:
    errors(studies)
    if not data.is_dir():
        heading(f"Skipping the real recordings: there is no {data}")
        return
    recordings = brain.load_recordings(data / "mitchell2008" / "stable500.npz")
    spaces = real_spaces(data / "mitchell2008")
    stacking(recordings, spaces)
    standard_errors(recordings, spaces[:2])
    rsa_speed(data / "kriegeskorte2008")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=DATA)
    parser.add_argument("--studies", type=int, default=STUDIES, help="how many to simulate of each kind")
    main(**vars(parser.parse_args()))
