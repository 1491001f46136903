"""Starts the real server and its bots for a benchmark, and asks the server for its figures."""

import http.client
import json
import re
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent.parent / "build"
SERVER = BUILD / "bin/volley-server"
WRONG_REPLICA = 3  # The witness's exit code.

# What is measured, its figure, and the most that it may be.
Row = tuple[str, float, float | None]


class InvalidRun(Exception):
    """The run did not do the workload's work, so its figures would mislead."""


class WrongReplica(Exception):
    """A fault in the product, which running again must not hide."""


def require_near(what: str, value: float, expected: float, tolerance: float) -> None:
    if abs(value - expected) > tolerance * expected:
        raise InvalidRun(f"{what} was {value:.1f}, not {expected}")


class Server:
    def __init__(self, process: "subprocess.Popen[bytes]", address: str) -> None:
        self.process = process
        self.address = address

    def get(self, path: str) -> bytes:
        connection = http.client.HTTPConnection(self.address, timeout=10)
        connection.request("GET", path)
        response = connection.getresponse()
        body = response.read()
        connection.close()
        if response.status != 200:
            raise InvalidRun(f"{path} gave {response.status}: {body.decode()}")
        return body

    def metrics(self) -> dict[str, float]:
        lines = self.get("/metrics").decode().splitlines()
        samples = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
        return {series: float(value) for series, value in samples}

    def overview(self) -> Any:
        return json.loads(self.get("/v1/stats?focus="))

    def tick_p99(self) -> int:
        """In microseconds, over the last 600 ticks."""
        return max(int(worker["tick_microseconds"]["p99"]) for worker in self.overview()["workers"])

    def cpu_microseconds(self) -> float:
        """User and system time, over all threads."""
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1000


@contextmanager
def running_server(game: Path | str, *flags: str, program: Path = SERVER) -> Iterator[Server]:
    command = [str(program), "--game", str(game), "--port", "0",
               "--http-port", "0", "--max-tick-load", "0", *flags]
    with tempfile.NamedTemporaryFile() as log, subprocess.Popen(command, stderr=log) as process:
        try:
            while not (listening := re.search(r"http://(\S+)\n", Path(log.name).read_text())):
                if process.poll() is not None:
                    raise InvalidRun(Path(log.name).read_text())
                time.sleep(0.05)
            yield Server(process, listening[1])
        finally:
            process.send_signal(signal.SIGINT)


@contextmanager
def playing(server: Server, players: int, command: list[str]) -> Iterator[None]:
    """Runs clients, from when the server has that many more players."""
    players += server.overview()["players"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as clients:
        try:
            while clients.poll() is None and server.overview()["players"] < players:
                time.sleep(0.2)
            if clients.poll() is not None:
                raise InvalidRun(f"the clients stopped: {clients.communicate()[1].decode()}")
            yield
        finally:
            clients.terminate()
        complaints = clients.communicate()[1].decode()
        if clients.returncode == WRONG_REPLICA:
            raise WrongReplica(complaints)
        if clients.returncode != 0:
            raise InvalidRun(f"{Path(command[0]).name} failed: {complaints}")


def playing_bots(
    server: Server, count: int, seconds: int, *flags: str
) -> AbstractContextManager[None]:
    """They stop by themselves a minute after `seconds`, should this program be killed."""
    command = [str(BUILD / "bin/volley-client"), "--server", server.address, "--bots", str(count),
               "--seconds", str(seconds + 60), *flags]
    return playing(server, count, command) if count > 0 else nullcontext()


def report_limits(title: str, rows: list[Row]) -> bool:
    """Prints each figure beside its limit, and tells whether all are within theirs."""
    print(f"\n{title:<43}{'':>10}{'at most':>10}")
    for what, value, most in rows:
        verdict = "" if most is None else f"{most:>10}  {'ok' if value <= most else 'MISSED'}"
        print(f"{what:<43}{value:>10.2f}{verdict}")
    return all(most is None or value <= most for _, value, most in rows)


def exit_with(main: Callable[[], int]) -> None:
    try:
        sys.exit(main())
    except InvalidRun as fault:
        sys.exit(f"bench: the run does not count: {fault}")
    except WrongReplica as fault:
        sys.exit(f"bench: a client was misled: {fault}")
