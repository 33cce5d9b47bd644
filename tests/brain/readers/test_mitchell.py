"""Downloads, from a server on this machine."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from tests.brain.oracle import write_mat
from wordkin import WordkinError, brain
from wordkin.brain.readers import mitchell

pytestmark = pytest.mark.slow

PAGE = "".join(
    f'Features for <a name="{noun}">{noun}:</a>\r\n\r\n'
    + "".join(
        f"{verb}s {verb}  ({number / 100 * scale:.3f}), \r\n" for number, verb in [*enumerate(mitchell.VERBS)][::-1]
    )
    for scale, noun in enumerate(["dog", "cat"], 1)
).encode()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        content = self.server.files.get(self.path[1:])
        if content is None:
            self.send_error(404)
            return
        self.send_response(200)
        if self.server.states_length:
            self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: self.server.cut])

    def log_message(self, *_):
        pass


@pytest.fixture
def server(study, tmp_path, monkeypatch):
    write_mat(tmp_path / "sample", study.words, study.arrays["P1"], compress=True)
    sample = next(tmp_path.glob("sample*")).read_bytes()
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files = {f"data-science-P{number}.mat": sample for number in range(1, 10)} | {mitchell.PAGE_NAME: PAGE}
        server.asked, server.cut, server.states_length = [], None, True
        server.kept = lambda: list((tmp_path / "cache" / "downloads").glob("*"))
        monkeypatch.setenv("WORDKIN_BRAIN_MIRROR", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("wordkin.runtime.downloads.cache_folder", lambda: tmp_path / "cache")
        monkeypatch.chdir(tmp_path)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def pinned(monkeypatch):
    monkeypatch.setattr(mitchell, "PAGE_SHA256", hashlib.sha256(PAGE).hexdigest())


def test_the_recordings_are_fetched_once(server):
    for _ in range(2):
        assert list(brain.load_recordings("mitchell2008").participants) == [f"P{number}" for number in range(1, 10)]
    assert len(server.asked) == 9


def test_verb25_is_fetched_once(server, pinned):
    for _ in range(2):
        np.testing.assert_allclose(brain.features("verb25", ["cat"]).values, [np.arange(25) / 50])
    assert len(server.asked) == 1


@pytest.mark.parametrize("states_length", [True, False])
def test_a_download_cut_short_is_not_kept(server, pinned, states_length):
    server.cut, server.states_length = 500, states_length
    with pytest.raises(WordkinError, match=r"could not download|not kept"):
        brain.load_recordings("mitchell2008")
    with pytest.raises(WordkinError, match="given by its path"):
        brain.features("verb25", ["dog"])
    assert not server.kept()
    server.cut = None
    assert len(brain.load_recordings("mitchell2008").participants) == 9


def test_a_changed_or_missing_file_is_refused(server):
    with pytest.raises(WordkinError, match="does not match its checksum"):
        brain.features("verb25", ["dog"])
    server.files.clear()
    with pytest.raises(WordkinError, match="could not download"):
        brain.load_recordings("mitchell2008")
    assert not server.kept()


def test_the_real_page_matches_its_pin_and_the_table(server, shared):
    folder = shared / "data" / "brain" / "mitchell2008"
    server.files[mitchell.PAGE_NAME] = (folder / mitchell.PAGE_NAME).read_bytes()
    words = brain.load_recordings(folder).words
    page, table = brain.features("verb25", words), brain.features(folder / "verb25.csv", words)
    assert page.columns == table.columns
    np.testing.assert_array_equal(page.values, table.values)
