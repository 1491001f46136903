"""Measures what watching a server with many sessions costs: a scrape's time, and tick p99."""

import argparse
import statistics
import sys
import time

from programs import (HERE, InvalidRun, Server, playing_bots, report_limits, require_near,
                      running_server)

GAME = HERE / "workloads/rooms8"
PLAYERS_A_ROOM = 8
# The server's percentiles are of its last 600 ticks, which is 10 seconds.
PHASE_SECONDS = 10
MAX_SCRAPE_MS = 100
MAX_P99_RATIO = 1.1
MAX_EXIT_MS = 1000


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
    rooms = -(-options.sessions // PLAYERS_A_ROOM)
    seconds = 2 * PHASE_SECONDS * options.rounds + 60
    with running_server(GAME, "--workers", str(options.workers)) as server:
        with playing_bots(server, options.sessions, seconds, "--rooms", str(rooms)):
            time.sleep(3)
            for _ in range(options.rounds):
                time.sleep(PHASE_SECONDS)
                alone = server.tick_p99()
                scrapes += watch(server)
                watched = server.tick_p99()
                require_near("sessions", server.overview()["players"], options.sessions, 0)
                ratios.append(watched / alone)
                print(f"tick p99: {alone} us alone, {watched} us watched", file=sys.stderr)
    with running_server(GAME, "--workers", str(options.workers)) as empty:
        before = time.monotonic()
        empty.process.terminate()
        empty.process.wait()
        exit_ms = 1000 * (time.monotonic() - before)

    is_met = report_limits(f"{options.sessions} sessions", [
        ("a scrape, median ms", statistics.median(scrapes), MAX_SCRAPE_MS),
        ("a scrape, slowest ms", max(scrapes), MAX_SCRAPE_MS),
        ("tick p99 watched / alone, median", statistics.median(ratios), MAX_P99_RATIO),
        ("an empty server's exit, ms", exit_ms, MAX_EXIT_MS),
    ])
    return 0 if is_met else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except InvalidRun as fault:
        sys.exit(f"scrape: the run does not count: {fault}")
