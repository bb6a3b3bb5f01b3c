"""A plain static host on loopback, which a test can make misbehave."""

import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class StaticHost(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"
        self.requests = []
        self.headers = {}
        self.types = {}
        """MIME types to send in place of the right ones, by suffix."""
        self.faults = {}
        """By a part of the path: a status, bytes to send instead, "drop", or an Event to wait for."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        self.server.requests.append(self.path)
        fault = next((f for part, f in self.server.faults.items() if part in self.path), None)
        if isinstance(fault, threading.Event):
            fault.wait(120)
        if isinstance(fault, int):
            self.send_error(fault)
        elif isinstance(fault, bytes):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(fault)
        elif fault != "drop":
            super().do_GET()

    def guess_type(self, path):
        return self.server.types.get(Path(path).suffix) or super().guess_type(path)

    def end_headers(self):
        for name, value in self.server.headers.items():
            self.send_header(name, value)
        super().end_headers()

    def log_message(self, *arguments):
        pass
