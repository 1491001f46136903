"""A server with an API key, as a backend calls it and starts bots on it."""

import http.client
import json
import secrets
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from programs import BUILD, InvalidRun, Server, running_server

Metrics = dict[str, float]


class Backend:
    def __init__(self, server: Server, key_file: Path) -> None:
        self.server = server
        self.key_file = key_file

    def call(self, method: str, path: str, **fields: Any) -> Any:
        connection = http.client.HTTPConnection(self.server.address, timeout=10)
        connection.request(method, path, json.dumps(fields),
                           {"Authorization": f"Bearer {self.key_file.read_text()}"})
        response = connection.getresponse()
        body = response.read().decode()
        connection.close()
        if response.status >= 300:
            raise InvalidRun(f"{method} {path} gave {response.status}: {body}")
        return json.loads(body)

    def start_bots(self, count: int, seconds: float, *flags: str) -> "subprocess.Popen[bytes]":
        """They stop by themselves after `seconds`, should this program be killed."""
        return subprocess.Popen(
            [str(BUILD / "bin/volley-client"), "--server", self.server.address, "--json",
             "--api-key-file", str(self.key_file), "--bots", str(count), "--seconds", str(seconds),
             *flags], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)

    def metrics_once(self, series: str, value: float, patience_seconds: float) -> Metrics:
        """The first scrape in which the series has that value, or else the last."""
        deadline = time.monotonic() + patience_seconds
        while (metrics := self.server.metrics())[series] != value and time.monotonic() < deadline:
            time.sleep(0.2)
        return metrics


def summary_of(bots: "subprocess.Popen[bytes]") -> Any:
    """Waits for them to end."""
    output = bots.communicate()[0]
    if not output:
        raise InvalidRun(f"volley-client ended with {bots.returncode} and no summary")
    return json.loads(output)


@contextmanager
def running_backend(game: Path | str, *flags: str) -> Iterator[Backend]:
    with tempfile.TemporaryDirectory() as folder:
        key_file = Path(folder, "api.key")
        key_file.write_text(secrets.token_hex())
        with running_server(game, "--api-key-file", str(key_file), *flags) as server:
            yield Backend(server, key_file)
    if server.process.returncode != 0:
        raise InvalidRun(f"the server ended with {server.process.returncode}")
