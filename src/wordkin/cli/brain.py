"""wordkin brain features | evaluate | rsa | predict | decode"""

import argparse
import errno
import os
import shlex
import textwrap
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from wordkin import brain
from wordkin.brain.evaluation import FEWEST_PERMUTATIONS
from wordkin.brain.inference import RESAMPLES
from wordkin.brain.model.ridge import MODELS
from wordkin.brain.participant import VoxelCount
from wordkin.brain.prediction import voxel_columns
from wordkin.brain.readers.loading import OFFICIAL, could_be_recordings, load_either
from wordkin.brain.report import evaluation_sections, page, rsa_sections
from wordkin.brain.report.writing import shown_participants
from wordkin.brain.representations.correlation import METHODS
from wordkin.brain.representations.matrices import DISTANCES
from wordkin.brain.spaces.choice import reading_of
from wordkin.brain.study import HOLD_OUTS
from wordkin.cli import batch, common
from wordkin.errors import WordkinError
from wordkin.runtime.files import save_array
from wordkin.tables import output_format, read_words, write_table

_SPACES = "a table, word2vec or GloVe text, wordnet, embedding, verb25, a measure, lin+lesk, jcn+lesk, or a union A,B"
_MODELS = "a measure, a square table or .npz file of distances, category, or any other feature space"
_DETAILS = ("labels", "mask", "categories", "coordinates", "regions", "region_names")


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(name: str, summary: str, run: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        command.set_defaults(run=run)
        if run is _features:
            command.add_argument("words", metavar="WORDS", help="a list of words, or recordings to take them from")
        elif run is _rsa:
            add_recordings(command, "all", "or square tables or .npz files of distances")
        else:
            add_recordings(command)
            command.add_argument("--model", choices=MODELS, default="ridge", help="ridge (default) or least squares")
        kinds = _MODELS if run is _rsa else _SPACES
        command.add_argument("-f", "--features", action="append", required=True, help=f"{kinds}; may repeat")
        command.add_argument("--anchors", metavar="FILE", help="the words that a measure compares with (the 25 verbs)")
        add_columns(command)
        common.add_options(command)
        return command

    command = add("features", "write a table of features for a list of words", _features)
    batch.add_output(command, ".npy")
    batch.add_list_input(command)

    _configure_evaluate(add("evaluate", "test feature spaces by leaving two words out", _evaluate))
    _configure_rsa(add("rsa", "compare models' distances among the words with the brain's", _rsa))

    command = add("predict", "give the image for a word that was never scanned", _predict)
    command.add_argument("-w", "--word", action="append", required=True, help="the word; may repeat")
    command.add_argument("-p", "--participant", help="whose image, if there are several participants")
    command.add_argument("-o", "--output", metavar="OUT", help=".npy, .nii, .nii.gz, .png, .svg, .pdf, or a table")

    command = add("decode", "rank candidate words for an image", _decode)
    image = command.add_mutually_exclusive_group(required=True)
    image.add_argument("--image", metavar="FILE", help="a NIfTI image, an .npy array or a table of numbers")
    image.add_argument("--held-out", metavar="WORD", help="decode this recorded word's image, without training on it")
    command.add_argument("--candidates", metavar="FILE", help="a list of words (default: the recorded words)")
    command.add_argument("-p", "--participant", help="whose image, if there are several participants")
    command.add_argument("-k", type=common.positive, default=10, help="how many candidates to print (10)")


def _configure_evaluate(command: argparse.ArgumentParser) -> None:
    command.add_argument("--combine", choices=brain.SCHEMES, metavar="SCHEME", help=", ".join(brain.SCHEMES))
    command.add_argument("--weight", type=float, metavar="W", help="the first space's share under linear (0.5)")
    text = "train without the pair of words (default), or without their whole categories"
    command.add_argument("--hold-out", choices=HOLD_OUTS, default="pairs", help=text)
    add_shuffles(command, None, f"none, or {FEWEST_PERMUTATIONS} for a report on pairs")
    _add_inference(command)
    text = "whose voxels and slices the report shows, or all; may repeat (the first)"
    command.add_argument("-p", "--participant", action="append", default=[], help=text)
    command.add_argument("--by-word", action="store_true", help="also print each word's accuracy")
    command.add_argument("--by-voxel", metavar="OUT", help="write a table of each voxel's accuracy, r and ceiling")


def _configure_rsa(command: argparse.ArgumentParser) -> None:
    command.add_argument("--method", choices=METHODS, default="rho-a", help="the correlation (rho-a)")
    text = "a model to take out of both sides, for partial correlations; may repeat"
    command.add_argument("--nuisance", action="append", default=[], metavar="MODEL", help=text)
    text = "between two images, or two rows of features (correlation)"
    command.add_argument("--distance", choices=DISTANCES, default="correlation", help=text)
    _add_inference(command)


def add_recordings(parser: argparse.ArgumentParser, voxels: VoxelCount = 500, more: str = "") -> None:
    kinds = f".mat, .npz or NIfTI files, tables, a folder of them, or {OFFICIAL} to download those recordings"
    parser.add_argument("data", metavar="DATA", nargs="+", help="; ".join(filter(None, [kinds, more])))
    group = parser.add_argument_group("recordings")
    group.add_argument(
        "--voxels",
        type=lambda text: text if text == "all" else common.positive(text),
        default=voxels,
        metavar="N",
        help=f"how many of the most stable voxels to compare, or all ({voxels})",
    )
    for name, text in [
        ("labels", "a table with the word of each NIfTI volume; one for all, or repeat it for each participant"),
        ("mask", "a NIfTI mask; one for all, or repeat it for each participant"),
        ("coordinates", "an .npz file that places the voxels; may repeat"),
        ("regions", "a table of voxel and region, or a NIfTI atlas; one for all, or repeat it for each participant"),
    ]:
        group.add_argument(f"--{name}", action="append", metavar="FILE", help=text)
    group.add_argument("--region-names", metavar="FILE", help="a table of the atlas's numbers and their names")
    group.add_argument("--region", action="append", metavar="NAME", help="use only this region's voxels; may repeat")
    group.add_argument("--categories", metavar="FILE", help="a table of word and category")


def add_columns(parser: argparse.ArgumentParser) -> None:
    for verb, text in ("keep", "is a feature or voxel, whatever it looks like"), ("drop", "is not a feature or voxel"):
        settings: dict[str, Any] = {"action": "append", "default": [], "dest": f"{verb}_columns", "metavar": "NAME"}
        parser.add_argument(f"--{verb}-column", help=f"this column of a table {text}; may repeat", **settings)


def reading_options(args: argparse.Namespace) -> dict[str, Any]:
    return _given(args, "encoding", "keep_columns", "drop_columns")


def add_shuffles(parser: argparse.ArgumentParser, default: int | None, shown: str = "") -> None:
    text = f"shuffles of the labels, for the chance level and p ({shown or default})"
    parser.add_argument("--permutations", type=int, default=default, metavar="N", help=text)


def add_report(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0, help="of whatever is drawn at random (0)")
    parser.add_argument("--report", metavar="OUT.html", help="write a self-contained page with charts")


def _add_inference(parser: argparse.ArgumentParser) -> None:
    text = f"for the intervals and the tests between models ({RESAMPLES})"
    parser.add_argument("--resamples", type=int, default=RESAMPLES, metavar="N", help=text)
    add_report(parser)


def _given(args: argparse.Namespace, *names: str) -> dict[str, Any]:
    return {name: getattr(args, name) for name in names}


def open_recordings(args: argparse.Namespace) -> brain.Recordings:
    recordings = brain.load_recordings(*args.data, **_given(args, *_DETAILS), **reading_options(args))
    return recordings.within(*args.region) if args.region else recordings


def check_outputs(args: argparse.Namespace, *outputs: str | None) -> None:
    """Refuse, before the work, an output that has no folder to go in or that cannot be drawn."""
    for output in filter(None, outputs):
        if not Path(output).parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), output)
    if getattr(args, "report", None):
        page.check_extra()


def print_sections(shown: Iterable[page.Section]) -> None:
    for index, section in enumerate(shown):
        print("\n" * bool(index) + section.title, *textwrap.wrap(section.text, 100), "", sep="\n")
        common.print_table(section.rows, section.header, digits=page.DIGITS)


def _space_options(args: argparse.Namespace) -> dict[str, Any]:
    lexicon = common.open_lexicon(args)
    anchors = args.anchors and read_words(args.anchors, encoding=args.encoding, is_word=lexicon.__contains__)
    return {"anchors": anchors, "lexicon": lexicon, **reading_options(args), **common.options(args)}


def _model_options(args: argparse.Namespace) -> dict[str, Any]:
    return {"model": args.model, "voxels": args.voxels, **_space_options(args)}


def _features(args: argparse.Namespace) -> None:
    kind = "npy" if str(args.output).lower().endswith(".npy") else batch.chosen_format(args)
    check_outputs(args, args.output)
    options = _space_options(args)
    if args.words == OFFICIAL or Path(args.words).is_dir() or could_be_recordings(args.words):
        words = brain.load_recordings(args.words).words
    else:
        words = list(dict.fromkeys(batch.word_list(args.words, args, options["lexicon"])))
    found = brain.features(",".join(args.features), words, **options)
    if kind == "npy":
        save_array(args.output, found.values)
    else:
        write_table(args.output, ["word", *found.columns], [words, *found.values.T], kind)


def _evaluate(args: argparse.Namespace) -> None:
    check_outputs(args, args.report, args.by_voxel)
    if args.by_voxel and output_format(args.by_voxel) and args.by_voxel == args.report:
        raise WordkinError("--report and --by-voxel need different files")
    if args.participant and not args.report:
        raise WordkinError("-p chooses whose slices a report shows, and there is no --report")
    recordings = open_recordings(args)
    shown_participants(recordings, args.participant)  # a mistake is refused before the work
    shuffles = FEWEST_PERMUTATIONS if args.report and args.hold_out == "pairs" else 0
    evaluation = brain.evaluate(
        recordings,
        args.features,
        permutations=shuffles if args.permutations is None else args.permutations,
        **_given(args, "combine", "weight", "hold_out", "resamples", "seed"),
        **_model_options(args),
    )
    if args.by_voxel:
        _write_voxels(evaluation, args.by_voxel)
    _write_report(evaluation, args, args.participant)
    if args.json:
        common.print_json(evaluation.to_dict())
    else:
        print_sections(
            evaluation_sections.tables(evaluation) + [evaluation_sections.by_word(evaluation)] * args.by_word
        )


def _rsa(args: argparse.Namespace) -> None:
    check_outputs(args, args.report)
    options: Any = _space_options(args)
    data = load_either(args.data, reading_of(options), **_given(args, *_DETAILS))
    if isinstance(data, brain.Distances) and (args.region or args.voxels != "all"):
        raise WordkinError("--region and --voxels go with images, and the data are distances")
    data = data.within(*args.region) if args.region and isinstance(data, brain.Recordings) else data
    settings = _given(args, "method", "nuisance", "distance", "voxels", "resamples", "seed")
    result = brain.rsa(data, args.features, **settings, **options)
    _write_report(result, args)
    if args.json:
        common.print_json(result.to_dict())
    else:
        print_sections(rsa_sections.tables(result))


def _write_report(result: brain.Evaluation | brain.Rsa, args: argparse.Namespace, shown: Sequence[str] = ()) -> None:
    if args.report:
        files = [
            name
            for name in (args.anchors, args.stopwords, args.ic, args.add, args.embedding, *(args.lexicon or ()))
            if name
        ]
        command = shlex.join(["wordkin", *args.argv])
        brain.write_report(result, args.report, participants=shown, command=command, files=files)


def _write_voxels(evaluation: brain.Evaluation, path: str) -> None:
    tables = []
    for name, person in evaluation.recordings.participants.items():
        table = {"participant": np.full(len(person.usable), name)} | voxel_columns(person)
        table |= {} if person.regions is None else {"region": person.regions}
        table |= {f"accuracy:{space}": evaluation.voxel_accuracy(space, name) for space in evaluation.method.spaces}
        table |= {f"r:{space}": evaluation.voxel_correlation(space, name) for space in evaluation.method.spaces}
        tables.append(table | {"ceiling": evaluation.voxel_ceiling(name)})
    names = [name for name in tables[0] if all(name in table for table in tables)]
    write_table(path, names, [np.concatenate([table[name] for table in tables]) for name in names])


def _predict(args: argparse.Namespace) -> None:
    check_outputs(args, args.output)
    options = {"participant": args.participant, **_model_options(args)}
    prediction = brain.predict(open_recordings(args), args.features, args.word, **options)
    if args.output or not args.json:
        prediction.save(args.output)
    if args.json:
        images = dict(zip(prediction.words, prediction.images, strict=True))
        common.print_json({"participant": prediction.participant.name, "images": images})


def _decode(args: argparse.Namespace) -> None:
    options = {"held_out": args.held_out, "participant": args.participant, **_model_options(args)}
    is_word = options["lexicon"].__contains__
    candidates = args.candidates and read_words(args.candidates, encoding=args.encoding, is_word=is_word)
    ranked = brain.decode(open_recordings(args), args.features, args.image, candidates, **options)
    rows = [(rank, *each) for rank, each in enumerate(ranked, 1)]
    # A held-out word's own place is the result, wherever it came.
    rows = [row for row in rows if row[0] <= args.k or row[1].lower() == (args.held_out or "").lower()]
    names = "rank", "word", "correlation"
    if args.json:
        common.print_json([dict(zip(names, row, strict=True)) for row in rows])
    else:
        common.print_table(rows, names, digits=page.DIGITS)
