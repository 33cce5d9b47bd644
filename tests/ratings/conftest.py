import pytest


@pytest.fixture
def table(tmp_path):
    """Writes text to a file."""

    def write(text, name="ratings.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return str(tmp_path / name)

    return write
