"""The real server, the example backend, and a proxy between them that fails as it is told."""

import http.client
import json
import os
import re
import signal
import socket
import ssl
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent.parent
API_KEY = "open-sesame"
PATIENCE_SECONDS = 100

# Gets a post, and a function that passes it on to the backend. Returns the status to answer with.
Fault = Callable[[Any, Callable[[], int]], int]


def eventually(condition: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (outcome := condition()):
        if time.monotonic() > deadline:
            raise AssertionError("the condition has not come to hold")
        time.sleep(0.02)
    return outcome


def call(address: str, method: str, path: str, body: bytes = b"",
         headers: dict[str, str] | None = None) -> tuple[int, str]:
    connection = http.client.HTTPConnection(address, timeout=PATIENCE_SECONDS)
    try:
        connection.request(method, path, body, headers or {"Authorization": f"Bearer {API_KEY}"})
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


class Program:
    """A child process that names an address in its output."""

    def __init__(self, log: Path, *command: str | Path) -> None:
        self.log = log
        with log.open("w") as out:
            self.process = subprocess.Popen(command, stdout=out, stderr=out)
        eventually(lambda: "http://" in log.read_text() or self.process.poll() is not None)
        found = re.search(r"http://(\S+)\n", log.read_text())
        assert found, log.read_text()
        self.address = found[1]

    def post(self, path: str, **fields: Any) -> Any:
        status, text = call(self.address, "POST", path, json.dumps(fields).encode())
        assert status < 300, text
        return json.loads(text)

    def metric(self, name: str) -> float:
        scrape = call(self.address, "GET", "/metrics")[1]
        return float(scrape.split(f"\nvolley_{name} ")[1].split()[0])

    def stop(self, how: signal.Signals = signal.SIGKILL) -> int:
        self.process.send_signal(how)
        return self.process.wait(PATIENCE_SECONDS)


def start_backend(folder: Path) -> Program:
    return Program(folder / "backend.log", sys.executable,
                   ROOT / "server/example_backend/backend.py", "--port", "0",
                   "--api-key-file", folder / "api.key", "--database", folder / "bank.sqlite")


def server_program() -> str:
    return os.environ.get("VOLLEY_TEST_SERVER") or os.environ["VOLLEY_BUILT_SERVER"]


class Proxy(ThreadingHTTPServer):
    """It has a port at once, and refuses connections until `open`."""

    request_queue_size = 64

    def __init__(self, backend: Program) -> None:
        super().__init__(("127.0.0.1", 0), Forwarder, bind_and_activate=False)
        self.server_bind()
        self.backend = backend
        self.fault: Fault = lambda post, forward: forward()
        self.arrivals: list[Any] = []

    def open(self, tls: ssl.SSLContext | None = None) -> None:
        self.server_activate()
        if tls:
            self.socket: socket.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A server that is killed breaks its connections."""


class Forwarder(BaseHTTPRequestHandler):
    server: Proxy

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        post = json.loads(body)
        self.server.arrivals.append(post)

        def forward() -> int:
            return call(self.server.backend.address, "POST", self.path, body, dict(self.headers))[0]

        status = self.server.fault(post, forward)
        self.send_response(status)
        if status == 429:
            self.send_header("Retry-After", "30")
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass
