import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.corpora.dstc2 import miniature
from tracker import InputError
from tracker.corpora.dstc2.download import download
from tracker.progress import watching

ARCHIVES = miniature.archives()


@pytest.fixture
def server(monkeypatch):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path.lstrip("/")
            local.asked.append(name)
            fault = local.fault if "test" in name else None
            data = b"<html>Sign in</html>" if fault == "wrong" else ARCHIVES[name]
            self.send_response(404 if fault == "missing" else 200)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data[:100] if fault == "cut" else data)

        def log_message(self, *arguments):
            pass

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as local:
        local.asked, local.fault, local.url = [], None, f"http://127.0.0.1:{local.server_port}"
        threading.Thread(target=local.serve_forever, args=(0.01,)).start()
        yield local
        local.shutdown()


def saved(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_it_fetches_both_archives_with_progress(server, tmp_path, heard):
    download(tmp_path, server.url)
    assert saved(tmp_path) == ARCHIVES
    assert {(f"Downloading {name}", 1) for name in ARCHIVES} <= set(heard)


@pytest.mark.parametrize(
    ("fault", "cause"), [("cut", "after 100 of"), ("wrong", "damaged"), ("missing", "404")]
)
def test_a_failure_leaves_nothing_half_written_and_a_retry_fetches_the_rest(server, tmp_path, fault, cause):
    server.fault = fault
    with pytest.raises(InputError, match=f"dstc2_test.tar.gz could not be downloaded: .*{cause}"):
        download(tmp_path, server.url)
    assert list(saved(tmp_path)) == ["dstc2_traindev.tar.gz"]
    server.fault, server.asked = None, []
    download(tmp_path, server.url)
    assert (saved(tmp_path), server.asked) == (ARCHIVES, ["dstc2_test.tar.gz"])


def test_an_interruption_leaves_nothing(server, tmp_path, impatient):
    def interrupt(*report):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), watching(interrupt):
        download(tmp_path, server.url)
    assert saved(tmp_path) == {}
