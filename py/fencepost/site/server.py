"""Serves a built site from memory, on loopback. No request ever reaches the file system."""

from __future__ import annotations

import errno
import mimetypes
import os
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from socketserver import TCPServer
from typing import Any
from urllib.parse import parse_qsl, unquote

from ..problems import InputError
from .contents import PAGE
from .live import LiveSite

HOST = "127.0.0.1"
DEFAULT_PORT = 8000
# Python's own table, because Windows takes its types from a registry that is often wrong.
TYPES = {
    **mimetypes.MimeTypes().types_map[True],
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".py": "text/plain; charset=utf-8",
    ".webp": "image/webp",
    ".wasm": "application/wasm",
    ".zip": "application/zip",
}


class SiteServer(ThreadingHTTPServer):
    # On Windows this option would let two servers share a port.
    allow_reuse_address = os.name != "nt"
    request_queue_size = 64

    def __init__(self, site: LiveSite, port: int) -> None:
        super().__init__((HOST, port), _Handler)
        self.site = site

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's would also wait for a reverse DNS look-up

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_address[1]}/"


def open_server(site: LiveSite, port: int | None) -> SiteServer:
    """Without a port, the first free one from 8000: a steady address keeps the browser's drafts."""
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + 20) if port is None else [port]:
        try:
            return SiteServer(site, candidate)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    raise InputError.of(
        f"Port {candidate} is in use or not allowed. Choose another with --port; 0 takes any free one.",
        f"{candidate}번 포트는 이미 사용 중이거나 쓸 수 없습니다. --port로 다른 포트를 지정하세요. "
        "0을 주면 빈 포트를 고릅니다.",
    )


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self) -> None:
        with suppress(ConnectionError):  # browsers hang up on downloads they no longer want
            super().handle()

    def do_GET(self) -> None:
        site = self.server.site
        path, _, query = self.path.partition("?")
        name = unquote(path).removeprefix("/") or PAGE
        opened = dict(parse_qsl(query)).get("exercise", "")
        if name == PAGE and (errors := site.refresh(opened)):
            self._send(HTTPStatus.INTERNAL_SERVER_ERROR, name, errors)
            return
        contents = site.contents
        if name not in contents:
            self.send_error(HTTPStatus.NOT_FOUND)
        elif f"{name}.gz" in contents and "gzip" in self.headers.get("Accept-Encoding", ""):
            self._send(HTTPStatus.OK, name, contents[f"{name}.gz"], gzipped=True)
        else:
            self._send(HTTPStatus.OK, name, contents[name])

    do_HEAD = do_GET

    def _send(self, status: HTTPStatus, name: str, body: bytes, *, gzipped: bool = False) -> None:
        kind = TYPES.get(PurePosixPath(name).suffix.lower(), "application/octet-stream")
        named_by_content = name.startswith("assets/")
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=31536000" if named_by_content else "no-cache")
        if gzipped:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Stay quiet, so that the terminal shows only the address and the course's problems."""
