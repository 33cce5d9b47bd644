import pytest

import wordkin

MINILM = "Xenova/all-MiniLM-L6-v2"


@pytest.fixture(scope="session")
def minilm_folder():
    from wordkin.embeddings.onnx import fetch

    try:
        return fetch(MINILM)
    except wordkin.WordkinError as error:
        pytest.skip(f"needs {MINILM}: {error}")


@pytest.fixture(scope="session")
def minilm(minilm_folder):
    return wordkin.load(embedding=MINILM)
