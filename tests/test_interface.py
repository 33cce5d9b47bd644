"""What `help` and an editor show of the public names."""

import inspect
import pydoc
import re
import subprocess
import sys
from typing import get_args

import pytest

import wordkin
import wordkin.dask
from wordkin import brain, ratings
from wordkin.conventions import CONVENTIONS
from wordkin.measures import ALL_MEASURES, MEASURES
from wordkin.measures.scorer import Overlap
from wordkin.papers import gloss_overlap
from wordkin.scoring.corpus import Counted
from wordkin.sentences.explanation import Match
from wordkin.sklearn import AnchorSimilarity, MeaningVectors
from wordkin.types import ConventionName

EXPORTED = [getattr(module, name) for module in (wordkin, wordkin.dask, brain, ratings) for name in module.__all__]
OTHERS = [AnchorSimilarity, MeaningVectors, Counted, Match, Overlap, gloss_overlap.reproduce, gloss_overlap.PaperTable]
CLASSES = [each for each in EXPORTED + OTHERS if inspect.isclass(each)]


def own_members(cls):
    for name, member in (item for base in cls.__mro__ for item in vars(base).items()):
        function = getattr(member, "fget", None) or getattr(member, "__func__", member)
        function = inspect.unwrap(function) if callable(function) else function
        if not name.startswith("_") and inspect.isfunction(function) and function.__module__.startswith("wordkin"):
            yield function


FUNCTIONS = [*filter(inspect.isfunction, EXPORTED + OTHERS), *(each for cls in CLASSES for each in own_members(cls))]


def described(thing):
    """The names before the colons in a docstring's sections."""
    return set(" ".join(re.findall(r"(?m)^ {4}([\w, ]+): ", inspect.getdoc(thing))).replace(",", " ").split())


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: f"{function.__module__}.{function.__qualname__}")
def test_a_function_says_what_it_takes_and_gives(function):
    signature = inspect.signature(function)
    assert function.__doc__
    assert signature.return_annotation is not signature.empty
    assert not re.search(r"(:|->) '?(typing\.)?Any\b", str(signature))
    expected = set(signature.parameters) - {"self", "cls"}
    if "options" in expected - described(function):
        expected = expected - {"options"} | set(wordkin.Options.__annotations__)
    assert expected <= described(function)


@pytest.mark.parametrize("cls", CLASSES, ids=lambda cls: cls.__name__)
def test_a_class_describes_its_fields(cls):
    assert vars(cls)["__doc__"]
    assert set(inspect.get_annotations(cls)) <= described(cls)
    if hasattr(cls, "get_params"):
        assert set(cls().get_params()) <= described(cls)


def test_help_names_the_types_options_and_measures():
    shown = pydoc.render_doc(wordkin.similarity, renderer=pydoc.plaintext)
    assert "a: 'Term'" in shown
    assert [name for name in (*MEASURES, *wordkin.Options.__annotations__) if f" {name}: " not in shown] == []


def test_the_literals_are_the_tables():
    assert get_args(wordkin.MeasureName) == tuple(ALL_MEASURES)
    assert get_args(ConventionName) == tuple(CONVENTIONS)


@pytest.mark.parametrize("measure", MEASURES)
def test_a_measure_gives_its_formula(measure):
    assert MEASURES[measure].function.__doc__.startswith(f"{measure} = ")


@pytest.mark.slow
def test_a_type_checker_takes_right_calls_and_finds_wrong_ones(write, tmp_path):
    program = """import numpy as np, wordkin
score: float = wordkin.similarity("dog", "cat", "wup", pos="n", senses="first", convention="nltk")
one: list[tuple[str, float]] = wordkin.nearest("dog")
many: list[list[tuple[str, float]]] = wordkin.nearest(["dog", None], among=np.array(["cat"]))
text: float = wordkin.text_similarity("a dog", "a cat")
wordkin.similarity("dog", "cat", "wupp")
wordkin.similarity("dog", "cat", sense="first")
wordkin.similarity(["dog"], "cat")
wordkin.ratings.evaluate("rg65", unscored="mean")
"""
    command = [sys.executable, "-m", "mypy", "--ignore-missing-imports", write("user.py", program)]
    found = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert re.findall(r"user\.py:(\d+): error", found) == ["6", "7", "8", "9"]
