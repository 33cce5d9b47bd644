"""wordkin brain features | evaluate | predict | decode"""

import argparse
import errno
import os
import textwrap
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np

from wordkin import brain
from wordkin.brain.evaluation import FEWEST_PERMUTATIONS
from wordkin.brain.model.ridge import MODELS
from wordkin.brain.prediction import voxel_columns
from wordkin.brain.readers.loading import OFFICIAL, could_be_recordings
from wordkin.brain.report import page, sections
from wordkin.cli import batch, common
from wordkin.errors import WordkinError
from wordkin.runtime.files import save_array
from wordkin.tables import output_format, read_words, write_table

_SPACES = "a table, a word2vec or GloVe text file, wordnet, verb25, a measure, lin+lesk, jcn+lesk, or a union A,B"


def configure(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add(name: str, summary: str, run: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        command.set_defaults(run=run)
        if run is _features:
            command.add_argument("words", metavar="WORDS", help="a list of words, or recordings to take them from")
        else:
            add_recordings(command)
            command.add_argument("--model", choices=MODELS, default="ridge", help="ridge (default) or least squares")
        command.add_argument("-f", "--features", action="append", required=True, help=f"{_SPACES}; may repeat")
        command.add_argument("--anchors", metavar="FILE", help="the words that a measure compares with (the 25 verbs)")
        add_columns(command)
        common.add_options(command)
        return command

    command = add("features", "write a table of features for a list of words", _features)
    batch.add_output(command, ".npy")
    batch.add_list_input(command)

    command = add("evaluate", "test feature spaces by leaving two words out", _evaluate)
    command.add_argument("--combine", choices=brain.SCHEMES, metavar="SCHEME", help=", ".join(brain.SCHEMES))
    command.add_argument("--weight", type=float, metavar="W", help="the first space's share under linear (0.5)")
    add_shuffles(command, 0)
    command.add_argument("--by-word", action="store_true", help="also print each word's accuracy")
    command.add_argument("--by-voxel", metavar="OUT", help="write a table of each voxel's accuracy")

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


def add_recordings(parser: argparse.ArgumentParser) -> None:
    kinds = f".mat, .npz or NIfTI files, tables, a folder of them, or {OFFICIAL} to download those recordings"
    parser.add_argument("data", metavar="DATA", nargs="+", help=kinds)
    group = parser.add_argument_group("recordings")
    group.add_argument(
        "--voxels",
        type=lambda text: None if text == "all" else common.positive(text),
        default=500,
        metavar="N",
        help="how many of the most stable voxels to compare (500), or all",
    )
    for name, text in [
        ("labels", "a table with the word of each NIfTI volume; one for all, or repeat it for each participant"),
        ("mask", "a NIfTI mask; one for all, or repeat it for each participant"),
        ("coordinates", "an .npz file that places the voxels; may repeat"),
    ]:
        group.add_argument(f"--{name}", action="append", metavar="FILE", help=text)
    group.add_argument("--categories", metavar="FILE", help="a table of word and category")


def add_columns(parser: argparse.ArgumentParser) -> None:
    for verb, text in ("keep", "is a feature or voxel, whatever it looks like"), ("drop", "is not a feature or voxel"):
        settings: dict[str, Any] = {"action": "append", "default": [], "dest": f"{verb}_columns", "metavar": "NAME"}
        parser.add_argument(f"--{verb}-column", help=f"this column of a table {text}; may repeat", **settings)


def reading_options(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in ("encoding", "keep_columns", "drop_columns")}


def add_shuffles(parser: argparse.ArgumentParser, default: int) -> None:
    text = f"shuffles of the labels, for the chance level and p ({default})"
    parser.add_argument("--permutations", type=int, default=default, metavar="N", help=text)
    parser.add_argument("--seed", type=int, default=0, help="of the shuffles (0)")
    parser.add_argument("--report", metavar="OUT.html", help="write a self-contained page with charts")


def open_recordings(args: argparse.Namespace) -> brain.Recordings:
    details = {name: getattr(args, name) for name in ("labels", "mask", "categories", "coordinates")}
    return brain.load_recordings(*args.data, **details, **reading_options(args))


def check_outputs(args: argparse.Namespace, *outputs: str | None) -> None:
    """Refuse, before the work, an output that has no folder to go in or that would replace an input."""
    named = [getattr(args, name, None) for name in ("words", "anchors", "categories", "verb25")]
    for name in "data", "labels", "mask", "coordinates", "features":
        named += getattr(args, name, None) or []
    inputs = [part for name in filter(None, named) for part in {name, *name.split(",")}]
    for output in filter(None, outputs):
        if not Path(output).parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), output)
        inside = [str(Path(folder, Path(output).name)) for folder in inputs if could_be_recordings(output)]
        batch.protect_inputs(output, args, *inputs, *inside)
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
    too_few = args.report and 0 <= args.permutations < FEWEST_PERMUTATIONS
    evaluation = brain.evaluate(
        open_recordings(args),
        args.features,
        combine=args.combine,
        weight=args.weight,
        permutations=FEWEST_PERMUTATIONS if too_few else args.permutations,
        seed=args.seed,
        **_model_options(args),
    )
    if args.report:
        brain.write_report(evaluation, args.report)
    if args.by_voxel:
        _write_voxels(evaluation, args.by_voxel)
    if args.json:
        common.print_json(evaluation.to_dict())
    else:
        shown = [sections.summary(evaluation), sections.by_participant(evaluation), *sections.differences(evaluation)]
        print_sections(shown + [sections.by_word(evaluation)] * args.by_word)


def _write_voxels(evaluation: brain.Evaluation, path: str) -> None:
    people = evaluation.recordings.participants
    tables = [
        {"participant": np.full(len(person.usable), name)}
        | voxel_columns(person)
        | {f"accuracy:{space}": evaluation.voxel_accuracy(space, name) for space in evaluation.spaces}
        for name, person in people.items()
    ]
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
