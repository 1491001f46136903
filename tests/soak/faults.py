"""Puts a real server through faults other than a UDP flood, and counts in real time what they cost.

Each has a twin on the simulated clock in tests/operations or tests/integration/play_test.cpp.
"""

import signal
import socket
import time
from collections.abc import Callable, Iterator

from programs import InvalidRun
from soak import checks
from soak.backend import (Backend, backend_with_log_pipe, playing_bots, running_backend,
                          snapshots_during, summary_of)
from soak.checks import Check, Suspension, Throttling, TimedBots

GAME = "skirmish"
SECONDS = 10
SUSPENDED_SECONDS = 2
TIMED_BOTS = 8
TIMED_SECONDS = 4
# The figures are published every tenth of a second.
STALE_TICKS = 6
PATIENCE_SECONDS = 30


def repeat(action: Callable[[], object]) -> None:
    """Does it about 100 times a second, for SECONDS."""
    end = time.monotonic() + SECONDS
    while time.monotonic() < end:
        action()
        time.sleep(0.01)


def send_refused_requests(backend: Backend) -> None:
    host, port = backend.server.address.rsplit(":", 1)
    key = backend.key_file.read_text()
    for request, status in (
        ("POST /v1/join HTTP/1.1\r\nAuthorization: Bearer guess\r\n\r\n", 401),
        (f"POST /v1/join HTTP/1.1\r\nAuthorization: Bearer {key}\r\nContent-Length: 1\r\n\r\n{{",
         400),
        ("GET /absent HTTP/1.1\r\n\r\n", 404),
        ("no such method HTTP/1.1\r\n\r\n", 400),
    ):
        with socket.create_connection((host, int(port)), timeout=10) as connection:
            connection.sendall(request.encode())
            answer = connection.recv(4096)
        if not answer.startswith(b"HTTP/1.1 %d" % status):
            raise InvalidRun(f"a request that should get a {status} got {answer[:40]!r}")


def refused_http_requests() -> list[Check]:
    with running_backend(GAME) as backend:
        play = snapshots_during(backend, lambda: repeat(lambda: send_refused_requests(backend)))
    return checks.of_snapshots("refused HTTP requests", play.due, play.kept)


def stalled_log() -> list[Check]:
    with backend_with_log_pipe(GAME) as (backend, _):
        play = snapshots_during(backend, lambda: repeat(lambda: backend.server.get("/metrics")))
    return checks.of_snapshots("a stalled log, and scrapes", play.due, play.kept)


def closed_log() -> list[Check]:
    with backend_with_log_pipe(GAME) as (backend, reader):
        reader.close()
        play = snapshots_during(backend, lambda: time.sleep(SECONDS))
    return checks.of_snapshots("a log with no reader", play.due, play.kept)


def suspend(backend: Backend, seconds: float) -> float:
    """Returns the least time for which the server was stopped."""
    backend.server.process.send_signal(signal.SIGSTOP)
    try:
        stopped = time.monotonic()
        time.sleep(seconds)
        return time.monotonic() - stopped
    finally:
        backend.server.process.send_signal(signal.SIGCONT)


def suspension() -> list[Check]:
    def sessions() -> set[int]:
        return {session["id"] for room in backend.call("GET", "/v1/rooms")["rooms"]
                for session in room["sessions"] if session["connected"]}

    with running_backend(GAME) as backend, playing_bots(backend):
        tick_rate = backend.server.overview()["game"]["tick_rate"]
        sessions_before = sessions()
        began = time.monotonic()
        before = backend.server.metrics()
        suspended_seconds = suspend(backend, SUSPENDED_SECONDS)
        time.sleep(1)
        after = backend.server.metrics()
        awake_seconds = time.monotonic() - began - suspended_seconds
        return checks.of_suspension(Suspension(
            ticks_due_awake=tick_rate * awake_seconds,
            ticks_run=after["volley_ticks_total"] - before["volley_ticks_total"] - STALE_TICKS,
            ticks_skipped=after["volley_ticks_skipped_total"],
            sessions_lost=len(sessions_before - sessions())))


def throttling() -> list[Check]:
    """Pauses the server for a few ticks over and over, as a CPU quota does."""
    with running_backend(GAME, "--max-tick-load", "80") as backend:
        end = time.monotonic() + PATIENCE_SECONDS
        while (is_ready := backend.server.metrics()["volley_ready"]) and time.monotonic() < end:
            suspend(backend, 0.06)
            time.sleep(0.02)
        ended = time.monotonic()
        if backend.metrics_once("volley_ready", 1, PATIENCE_SECONDS)["volley_ready"]:
            backend.call("POST", "/v1/join")
        return checks.of_throttling(Throttling(stopped_joins=not is_ready,
                                               seconds_to_recover=time.monotonic() - ended))


def timed_bots() -> list[Check]:
    with running_backend(GAME) as backend:
        bots = backend.start_bots(TIMED_BOTS, TIMED_SECONDS)
        summary = summary_of(bots)
        scrape = backend.metrics_once("volley_rooms", 0, PATIENCE_SECONDS)
    return checks.of_timed_bots(TimedBots(
        bots=TIMED_BOTS, connected=summary["connected"], exit_code=bots.returncode,
        snapshots=summary["snapshots"], bullets_seen=summary["bullets_seen"],
        bullets_fired=scrape['volley_pool_taken_total{pool="player_bullets"}']))


def run() -> Iterator[Check]:
    for fault in refused_http_requests, stalled_log, closed_log, suspension, throttling, timed_bots:
        yield from fault()
