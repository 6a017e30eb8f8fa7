"""A static host on loopback that serves sites under sub-paths, and misbehaves when asked to."""

import mimetypes
import os
import shutil
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}


class Host(ThreadingHTTPServer):
    """`faults` maps a path's ending ("" for all) to "cut", "missing", "untyped", "down" or an Event to wait for."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folders, self.faults, self.sent = {}, {}, []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def serve(self, folder, under="/games/book/"):
        self.folders[under] = folder
        return f"http://127.0.0.1:{self.server_port}{under}"

    def hold(self, ending):
        """Keep back a file until the returned event is set."""
        return self.faults.setdefault(ending, threading.Event())


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        path = self.path.partition("?")[0]
        path += "index.html" if path.endswith("/") else ""
        fault = next((fault for ending, fault in self.server.faults.items() if path.endswith(ending)), None)
        if isinstance(fault, threading.Event):
            fault.wait(60)
        self.close_connection = fault in ("cut", "down")
        if fault == "down":
            return
        files = (folder / path.removeprefix(top) for top, folder in self.server.folders.items() if path.startswith(top))
        file = next((each for each in files if each.is_file()), None)
        if not file or fault == "missing":
            self.send_error(404)
            return
        body = file.read_bytes()
        kind = TYPES.get(file.suffix) or mimetypes.guess_type(file)[0]
        self.server.sent.append(file)
        self.send_response(200)
        self.send_header("Content-Type", kind if kind and fault != "untyped" else "application/octet-stream")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    def log_message(self, *_):
        pass


def find_chromium(playwright):
    """RULEBOOK_CHROMIUM, one on the PATH, or Playwright's own; or None."""
    names = (os.environ.get("RULEBOOK_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, (*names, playwright.chromium.executable_path))), None)
