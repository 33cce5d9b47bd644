"""wordkin senses WORD"""

import argparse
from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from wordkin.cli import common
from wordkin.errors import WordkinError

if TYPE_CHECKING:
    from wordkin.scoring import Lexicon, Sense


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("word", metavar="WORD", help="a word, or a sense in any notation")
    group = parser.add_argument_group("in place of the senses, show")
    views = group.add_mutually_exclusive_group()
    views.add_argument("--links", action="store_true", help="every link of each sense")
    views.add_argument("--tree", action="store_true", help="the chains of hypernyms from the top down to each sense")
    views.add_argument("--hypernyms", action="store_true", help="what it is a kind of")
    views.add_argument("--hyponyms", action="store_true", help="its kinds")
    views.add_argument("--linked", metavar="RELATION", help="where one relation leads, such as mero_part")
    views.add_argument("--subsumers", metavar="OTHER", help="its lowest common hypernyms with another term")
    views.add_argument("--is-a", metavar="KIND", help="whether it is a kind of another term")
    views.add_argument("--synonyms", action="store_true", help="its synonyms, the commonest first")
    views.add_argument("--antonyms", action="store_true", help="its antonyms")
    parser.add_argument("--depth", type=_depth, default=1, help="of --hypernyms or --hyponyms: links to follow, or all")
    parser.add_argument("--offensive", action="store_true", help="include slurs and obscene synonyms and antonyms")
    common.add_options(parser)
    parser.set_defaults(run=run)


def _depth(text: str) -> int | None:
    return None if text.lower() == "all" else common.positive(text)


def run(args: argparse.Namespace) -> None:
    if args.depth != 1 and not (args.hypernyms or args.hyponyms):
        raise WordkinError("--depth goes with --hypernyms or --hyponyms")
    lexicon = common.open_lexicon(args)
    options = common.options(args)
    answer: Any
    if args.links:
        answer, lines = _links(lexicon, args.word, options)
    elif args.tree:
        paths = lexicon.hypernym_paths(args.word, **options)
        answer = [list(map(str, path)) for path in paths]
        lines = _tree(paths)
    elif args.is_a is not None:
        answer = lexicon.is_a(args.word, args.is_a, **options)
        lines = [str(answer).lower()]
    elif args.synonyms or args.antonyms:
        find = lexicon.synonyms if args.synonyms else lexicon.antonyms
        answer = lines = find(args.word, offensive=args.offensive, **options)
    else:
        _print_senses(_senses(lexicon, args, options), args.json)
        return
    if args.json:
        common.print_json(answer)
    elif lines:
        print("\n".join(lines))


def _senses(lexicon: "Lexicon", args: argparse.Namespace, options: dict[str, Any]) -> list["Sense"]:
    if args.hypernyms or args.hyponyms:
        return (lexicon.hypernyms if args.hypernyms else lexicon.hyponyms)(args.word, args.depth, **options)
    if args.linked is not None:
        return lexicon.linked(args.word, args.linked, **options)
    if args.subsumers is not None:
        return lexicon.subsumers(args.word, args.subsumers, **options)
    return lexicon.senses(args.word, **options)


def _print_senses(senses: list["Sense"], as_json: bool) -> None:
    if as_json:
        common.print_json([asdict(sense) for sense in senses])
    else:
        rows = [(sense.name, sense.id, sense.count, _meaning(sense)) for sense in senses]
        common.print_table(rows, ["sense", "id", "count", "meaning"])


def _meaning(sense: "Sense") -> str:
    return ": ".join(filter(None, [", ".join(sense.words), sense.gloss]))


def _shown(sense: "Sense") -> str:
    """A taxonomy's ids say nothing without their labels."""
    is_bare_id = sense.name == sense.id != sense.form
    return f"{sense.name} ({sense.form})" if is_bare_id else sense.name


def _links(lexicon: "Lexicon", word: str, options: dict[str, Any]) -> tuple[list[dict[str, str]], list[str]]:
    """As records, and as lines."""
    records = []
    lines = []
    relations = [name for name in lexicon.network.relation_names if name != "verb_group"]  # which similar includes
    for sense in lexicon.senses(word, **options):
        lines.append(f"{sense.name}  {_meaning(sense)}")
        for relation in relations:
            if targets := lexicon.linked(sense, relation):
                records += [{"sense": sense.name, "relation": relation, "target": each.name} for each in targets]
                lines.append(f"  {relation}: {', '.join(map(_shown, targets))}")
    return records, lines


def _tree(paths: Iterable[list["Sense"]]) -> list[str]:
    """The paths, merged as far as they agree."""
    tops: dict[Sense, Any] = {}
    for path in paths:
        level = tops
        for sense in path:
            level = level.setdefault(sense, {})
    lines = []
    waiting = [("", "", sense, below) for sense, below in reversed(tops.items())]
    while waiting:
        lead, margin, sense, below = waiting.pop()
        lines.append(lead + _shown(sense))
        for place, (child, further) in enumerate(reversed(below.items())):
            fork, bar = ("├─ ", "│  ") if place else ("└─ ", "   ")
            waiting.append((margin + fork, margin + bar, child, further))
    return lines
