from typing import NamedTuple

import pytest

from wordkin.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Run a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(line, *more):
        return Result(main([*line.split(), *more]), *capsys.readouterr())

    return run
