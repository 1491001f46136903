"""Measures what watching a server with many sessions costs: a scrape's time, and tick p99."""

import argparse
import http.client
import json
import re
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BIN = HERE.parent.parent / "build/bin"
PLAYERS_A_ROOM = 8
# The server's percentiles are of its last 600 ticks, which is 10 seconds.
PHASE_SECONDS = 10
MAX_SCRAPE_MS = 100
MAX_P99_RATIO = 1.1
MAX_EXIT_MS = 1000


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
            sys.exit(f"scrape: {path} gave {response.status}: {body.decode()}")
        return body

    def overview(self) -> Any:
        return json.loads(self.get("/v1/stats?focus="))


@contextmanager
def running_server(workers: int) -> Iterator[Server]:
    command = [str(BIN / "volley-server"), "--game", str(HERE / "workloads/rooms8"),
               "--port", "0", "--http-port", "0", "--workers", str(workers),
               "--max-tick-load", "0"]
    with tempfile.NamedTemporaryFile() as log, subprocess.Popen(command, stderr=log) as process:
        try:
            while not (listening := re.search(r"http://(\S+)\n", Path(log.name).read_text())):
                if process.poll() is not None:
                    sys.exit(Path(log.name).read_text())
                time.sleep(0.05)
            yield Server(process, listening[1])
        finally:
            process.send_signal(signal.SIGINT)


@contextmanager
def playing_bots(server: Server, sessions: int, seconds: int) -> Iterator[None]:
    command = [str(BIN / "volley-client"), "--server", server.address, "--bots", str(sessions),
               "--rooms", str(-(-sessions // PLAYERS_A_ROOM)), "--seconds", str(seconds)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as bots:
        try:
            while server.overview()["players"] < sessions:
                if bots.poll() is not None:
                    sys.exit("scrape: the bots failed")
                time.sleep(0.5)
            yield
        finally:
            bots.terminate()


def watch(server: Server) -> list[float]:
    """Asks what Prometheus and an open inspector ask, and gives each scrape's milliseconds."""
    scrapes = []
    started = time.monotonic()
    for tenth in range(10 * PHASE_SECONDS):
        server.get("/v1/picture?room=room-1")
        if tenth % 10 == 0:
            server.get("/v1/stats?focus=room-1")
        if tenth % 10 == 5:
            before = time.monotonic()
            server.get("/metrics")
            scrapes.append(1000 * (time.monotonic() - before))
        time.sleep(max(0, started + (tenth + 1) / 10 - time.monotonic()))
    return scrapes


def tick_p99(server: Server, sessions: int) -> int:
    overview = server.overview()
    if overview["players"] != sessions:
        sys.exit(f"scrape: the run does not count: only {overview['players']} sessions are left")
    return max(int(worker["tick_microseconds"]["p99"]) for worker in overview["workers"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="of 20 seconds each; default: 5")
    parser.add_argument("--sessions", type=int, default=1000, help="default: 1000")
    parser.add_argument("--workers", type=int, default=1, help="default: 1")
    options = parser.parse_args()
    if not 1 <= options.rounds <= 100 or not 1 <= options.sessions <= 1000:
        parser.error("use 1 to 100 rounds, and 1 to 1,000 sessions")

    scrapes: list[float] = []
    ratios = []
    with running_server(options.workers) as server:
        with playing_bots(server, options.sessions, 2 * PHASE_SECONDS * options.rounds + 120):
            time.sleep(3)
            for _ in range(options.rounds):
                time.sleep(PHASE_SECONDS)
                alone = tick_p99(server, options.sessions)
                scrapes += watch(server)
                watched = tick_p99(server, options.sessions)
                ratios.append(watched / alone)
                print(f"tick p99: {alone} us alone, {watched} us watched", file=sys.stderr)
    with running_server(options.workers) as empty:
        before = time.monotonic()
        empty.process.terminate()
        empty.process.wait()
        exit_ms = 1000 * (time.monotonic() - before)

    rows = [
        ("a scrape, median ms", statistics.median(scrapes), MAX_SCRAPE_MS),
        ("a scrape, slowest ms", max(scrapes), MAX_SCRAPE_MS),
        ("tick p99 watched / alone, median", statistics.median(ratios), MAX_P99_RATIO),
        ("an empty server's exit, ms", exit_ms, MAX_EXIT_MS),
    ]
    print(f"{f'{options.sessions} sessions':<34}{'':>10}{'under':>10}")
    for what, value, most in rows:
        print(f"{what:<34}{value:>10.2f}{most:>10}  {'ok' if value < most else 'MISSED'}")
    return 0 if all(value < most for _, value, most in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
