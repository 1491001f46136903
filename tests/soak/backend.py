"""A server with an API key, as a backend calls it and starts bots on it."""

import http.client
import json
import os
import re
import secrets
import select
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from programs import BUILD, InvalidRun, Server, running_server

Metrics = dict[str, float]

BOTS = 8
ROOM = "honest"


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
        """The bots stop by themselves after `seconds`, should this program be killed."""
        return subprocess.Popen(
            [str(BUILD / "bin/volley-client"), "--server", self.server.address, "--json",
             "--api-key-file", str(self.key_file), "--bots", str(count), "--seconds", str(seconds),
             *flags], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)

    def metrics_once(self, series: str, value: float, patience_seconds: float) -> Metrics:
        """Returns the first scrape in which the series has that value, or else the last."""
        deadline = time.monotonic() + patience_seconds
        while (metrics := self.server.metrics())[series] != value and time.monotonic() < deadline:
            time.sleep(0.2)
        return metrics


def summary_of(bots: "subprocess.Popen[bytes]") -> Any:
    """Waits for the bots to end, and returns their summary."""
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


@contextmanager
def backend_with_log_pipe(game: str) -> Iterator[tuple[Backend, BinaryIO]]:
    """The server logs into a pipe that is full once it has started. Also yields the reading end."""
    with tempfile.TemporaryDirectory() as folder:
        key_file, path = Path(folder, "api.key"), Path(folder, "log")
        key_file.write_text(secrets.token_hex())
        os.mkfifo(path)
        command = [str(BUILD / "bin/volley-server"), "--game", game, "--port", "0", "--http-port",
                   "0", "--max-tick-load", "0", "--api-key-file", str(key_file)]
        with (open(os.open(path, os.O_RDWR | os.O_NONBLOCK), "r+b", buffering=0) as pipe,
              path.open("wb") as end, subprocess.Popen(command, stderr=end) as process):
            try:
                log = ""
                while not (listening := re.search(r"http://(\S+)\n", log)):
                    if not select.select([pipe], [], [], 10)[0]:
                        raise InvalidRun(f"the server did not start: {log}")
                    log += pipe.read(4096).decode()
                while pipe.write(b"\n"):
                    pass
                yield Backend(Server(process, listening[1]), key_file), pipe
            finally:
                process.send_signal(signal.SIGINT)
    if process.returncode != 0:
        raise InvalidRun(f"the server ended with {process.returncode}")


@contextmanager
def playing_bots(backend: Backend) -> Iterator["subprocess.Popen[bytes]"]:
    """BOTS bots play in ROOM, from when the server has them all."""
    with backend.start_bots(BOTS, 120, "--room", ROOM) as bots:
        try:
            if backend.metrics_once("volley_sessions", BOTS, 10)["volley_sessions"] != BOTS:
                raise InvalidRun("the bots did not all get in")
            yield bots
        finally:
            bots.kill()


@dataclass
class Play:
    """Scrapes from around a fault, and the snapshots that all the bots were due and got."""

    before: Metrics
    after: Metrics
    due: float = 0
    kept: float = 0

    def rise(self, series: str) -> float:
        return self.after[series] - self.before[series]


def snapshots_during(backend: Backend, fault: Callable[[], None]) -> Play:
    """Runs the fault while bots play."""
    with playing_bots(backend) as bots:
        game = backend.server.overview()["game"]
        before = backend.server.metrics()
        fault()
        play = Play(before, backend.server.metrics())
        # So that the last snapshot that is sent is one that the bots are still there to count.
        backend.call("DELETE", f"/v1/rooms/{ROOM}")
        summary = summary_of(bots)

    ticks_due = play.rise("volley_ticks_total") + play.rise("volley_ticks_skipped_total")
    lost = backend.server.metrics()["volley_snapshots_total"] - summary["snapshots"] * BOTS
    play.due = BOTS * ticks_due * game["snapshot_rate"] / game["tick_rate"]
    play.kept = play.rise("volley_snapshots_total") - lost
    return play
