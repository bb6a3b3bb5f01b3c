"""A static host with gzip, behind one shared link of limited speed."""

from __future__ import annotations

import gzip
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from typing import Any

from fencepost.site.server import TYPES

BYTES_PER_SECOND = 50e6 / 8
CHUNK = 32_768
# Sleeps run late on a busy machine. The link may catch up by this much, as a socket's buffer would.
SLACK_SECONDS = 0.01


class Link(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.files = {name: gzip.compress(data, 6) for name, data in files.items()}
        self.sent: list[tuple[float, int]] = []
        """When each chunk left, in seconds since the epoch, and its size."""
        self._lock = threading.Lock()
        self._free_at = 0.0

    def wait_to_send(self, size: int) -> None:
        with self._lock:
            now = time.monotonic()
            self._free_at = max(self._free_at, now - SLACK_SECONDS) + size / BYTES_PER_SECOND
            delay = self._free_at - now
        time.sleep(max(delay, 0))
        self.sent.append((time.time(), size))


@contextmanager
def serving(files: Mapping[str, bytes]) -> Iterator[Link]:
    with Link(files) as link:
        threading.Thread(target=link.serve_forever, daemon=True).start()
        yield link
        link.shutdown()


class _Handler(BaseHTTPRequestHandler):
    server: Link
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        name = self.path.partition("?")[0][1:]
        name += "index.html" if name.endswith("/") else ""
        body = self.server.files.get(name)
        if body is None:
            self.send_error(404)
            return
        suffix = PurePosixPath(name).suffix.replace(".mjs", ".js")
        self.send_response(200)
        self.send_header("Content-Type", TYPES.get(suffix, "application/octet-stream"))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")  # as GitHub Pages does
        self.end_headers()
        for start in range(0, len(body), CHUNK):
            chunk = body[start : start + CHUNK]
            self.server.wait_to_send(len(chunk))
            self.wfile.write(chunk)

    def log_message(self, format: str, *args: Any) -> None:
        pass
