"""Runs the examples in the manual and the docstrings.

A `pycon` block is a doctest. In a `console` block each `$` line goes to bash, and what follows is its output. A page's
blocks run in order, in one empty folder.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import wordkin
from wordkin.measures import MEASURES
from wordkin.scoring import lexicon, text_methods
from wordkin.text import tokens

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
BLOCK = re.compile(r"^```(pycon|console)\n(.*?)^```", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", re.MULTILINE)


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("bash"), reason="the commands are written for bash")
@pytest.mark.parametrize("page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    for kind, text in BLOCK.findall(page.read_text("utf-8")):
        if kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
            continue
        for command, expected in COMMAND.findall(text):
            done = subprocess.run(
                ["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
            )
            assert doctest.OutputChecker().check_output(expected, done.stdout, FLAGS), f"$ {command}{done.stdout}"
            assert (done.returncode != 0) == ("error:" in expected), command


@pytest.mark.parametrize("module", [wordkin, lexicon, text_methods, tokens], ids=lambda module: module.__name__)
def test_docstrings(module):
    result = doctest.testmod(module, extraglobs={"wordkin": wordkin}, optionflags=FLAGS)
    assert result.attempted > 0 == result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_is_complete():
    api, measures = ((ROOT / "docs" / name).read_text("utf-8") for name in ("api.md", "measures.md"))
    assert [name for name in wordkin.__all__ if f"`{name}" not in api] == []
    assert [name for name in MEASURES if f"`{name}`" not in measures] == []
