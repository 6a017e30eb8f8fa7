from contextlib import closing
from http.client import HTTPConnection
from threading import Thread

import pytest

from widgets.web.site.folders import mirror
from widgets.web.site.server import open_server

TYPES = {
    "index.html": "text/html",
    "_live/a.mjs": "text/javascript",
    "_live/a.js": "text/javascript",
    "_live/a.wasm": "application/wasm",
    "manifest.webmanifest": "application/manifest+json",
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    top = tmp_path_factory.mktemp("served")
    (top / "private.txt").write_text("private")
    mirror({name: name.encode() for name in TYPES}, top / "site")
    (top / "site" / "shortcut.txt").symlink_to(top / "private.txt")
    with open_server(top / "site", 0) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def get(server, path):
    with closing(HTTPConnection(*server.server_address)) as connection:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status, response.headers.get_content_type(), response.read()


def test_it_listens_only_on_loopback(server):
    assert server.socket.getsockname()[0] == "127.0.0.1"


def test_the_top_is_the_landing_page(server):
    assert get(server, "/") == (200, "text/html", b"index.html")


@pytest.mark.parametrize(("name", "kind"), TYPES.items())
def test_each_file_has_the_type_that_browsers_insist_on(server, name, kind):
    assert get(server, f"/{name}") == (200, kind, name.encode())


@pytest.mark.parametrize("path", ["/_live/", "/../private.txt", "/%2e%2e/private.txt", "/shortcut.txt", "/a%00b"])
def test_it_serves_no_listing_and_nothing_outside_the_site(server, path):
    assert get(server, path)[0] == 404


def test_a_busy_port_is_one_clear_line(server, tmp_path):
    with pytest.raises(OSError, match=rf"^Port {server.server_port} is in use.*--port\.$"):
        open_server(tmp_path, server.server_port)
