"""One run of each thing that is compared: Volley, Colyseus, the floors and the simulation alone."""

import json
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from programs import (BUILD, HERE, SERVER, InvalidRun, Server, playing, playing_bots, require_near,
                      running_server)

TICK_RATE = 60
INPUT_RATE = 30
HORDE_PLAYERS = 8
IP_AND_UDP_BYTES = 28
ROOMS_A_CLIENT = 42
# One datagram a snapshot.
MAX_FLOOR_BYTES = 36000
MOST_ATTEMPTS = 4
CPU, BYTES = "cpu_us_per_player_second", "bytes_per_client_second"

Figures = dict[str, float]


@dataclass(frozen=True)
class Workload:
    game: str | Path  # One of the workloads, or a folder.
    live: int | None  # In `pool`. None for a game whose load follows its match.
    bots: int = 64
    rooms: int = 1
    pool: str = "player_bullets"
    loss_percent: int = 0
    warm_up_seconds: int = 5
    live_tolerance: float = 0.15
    style: str = "wander"
    server: Path = SERVER
    transport: str = "udp"  # Of all bots but the witness.


# At least 100,000.
STORM = Workload("storm", 102000, bots=8, pool="enemy_bullets", warm_up_seconds=12,
                 live_tolerance=0.019)
HORDE = Workload(HERE / "../../server/games/horde", None, rooms=8, style="hunt", warm_up_seconds=15)
WORKLOADS = {
    "rooms8": Workload("rooms8", 3040, rooms=8),
    "arena64": Workload("arena64", 3950),
    "arena64-view": Workload("arena64-view", 3950),
    # At least 2,000. The nearer the boss is to an edge, the sooner its bullets leave.
    "boss": Workload("boss", 2860, bots=1, pool="enemy_bullets", live_tolerance=0.3),
    "storm": STORM,
    "storm, 5% loss": replace(STORM, loss_percent=5),
    "rooms80": Workload("rooms8", 30400, bots=640, rooms=80),
    "rooms125": Workload("rooms8", 47500, bots=1000, rooms=125),
}


def counted(name: str, run: Callable[[], Figures], discarded: list[str]) -> Figures:
    """A run that does not count is done again, since a busy machine spoils a few."""
    for attempt in range(1, MOST_ATTEMPTS + 1):
        print(name, file=sys.stderr)
        try:
            return run()
        except InvalidRun as fault:
            discarded.append(f"{name}: {fault}")
            print(f"  attempt {attempt} does not count: {fault}", file=sys.stderr)
    raise InvalidRun(f"none of {MOST_ATTEMPTS} attempts at {name} did")


def require_inputs(grown: Figures, game_seconds: float, workload: Workload) -> None:
    sent = workload.bots * game_seconds * INPUT_RATE
    dropped = sum(count for series, count in grown.items() if "udp_dropped" in series)
    received = (grown["volley_udp_received_datagrams_total"]
                + grown.get("volley_websocket_received_datagrams_total", 0))
    if workload.loss_percent > 0:
        # The clients lose theirs at random, which varies by more than a thousandth.
        require_near("the inputs", received, sent * (1 - workload.loss_percent / 100), 0.02)
    # Each client may have one packet that falls just outside the measured ticks.
    elif received + workload.bots < 0.999 * sent:
        raise InvalidRun(f"{received:.0f} of {sent:.0f} inputs came")
    if dropped > 0.001 * sent:
        raise InvalidRun(f"{dropped:.0f} of {sent:.0f} inputs were dropped")


def measure_volley(server: Server, seconds: int, workload: Workload) -> Figures:
    first = server.metrics()
    started, cpu_before = time.monotonic(), server.cpu_microseconds()
    time.sleep(seconds)
    cpu, elapsed = server.cpu_microseconds() - cpu_before, time.monotonic() - started
    tick_p99 = server.tick_p99()
    last = server.metrics()
    grown = {series: last[series] - first.get(series, 0) for series in last}

    # Metrics are published ten times a second, so rates go by the ticks that they cover.
    game_seconds = grown["volley_ticks_total"] / TICK_RATE
    player_seconds = workload.bots * game_seconds
    require_near("simulated time", game_seconds, elapsed, 0.01 + 0.15 / seconds)
    require_inputs(grown, game_seconds, workload)

    # Sampled afterwards, because scrapes are no part of the workload.
    live = []
    for _ in range(4):
        live.append(server.metrics()[f'volley_pool_active{{pool="{workload.pool}"}}'])
        time.sleep(0.5)
    if workload.live is not None:
        require_near(workload.pool, statistics.mean(live), workload.live, workload.live_tolerance)
    return {
        "cpu_us_per_player_second": cpu / workload.bots / elapsed,
        "bytes_per_client_second": grown["volley_snapshot_payload_bytes_total"] / player_seconds,
        "datagrams_per_snapshot": grown["volley_snapshot_datagrams_total"]
        / grown["volley_snapshots_total"],
        **{f"wire_bytes_{way}_per_client_second":
           (grown[f"volley_udp_{way}_bytes_total"]
            + IP_AND_UDP_BYTES * grown[f"volley_udp_{way}_datagrams_total"]) / player_seconds
           for way in ("sent", "received")},
        "tick_p99_us": tick_p99,
        "rss_mib": first["process_resident_memory_bytes"] / 2**20,
        "live_bullets": statistics.mean(live),
    }


def run_volley(workload: Workload, seconds: int, seed: int) -> Figures:
    """The last of the bots is a witness, which checks its replica at the end."""
    game = HERE / "workloads" / workload.game
    loss = str(workload.loss_percent)
    room_size = workload.bots // workload.rooms
    flags = ["--seed", str(seed), *(["--web-port", "0"] if workload.transport == "ws" else [])]
    with (running_server(game, *flags, program=workload.server) as server,
          ExitStack() as clients):
        # In several programs, since one core cannot run a thousand bots on time.
        for first in range(0, workload.rooms, ROOMS_A_CLIENT):
            rooms = min(ROOMS_A_CLIENT, workload.rooms - first)
            bots = min(rooms * room_size, workload.bots - 1 - first * room_size)
            clients.enter_context(playing_bots(
                server, bots, seconds, "--room", f"from-{first}", "--rooms", str(rooms),
                "--loss", loss, "--style", workload.style, "--transport", workload.transport))
        last_room = f"from-{first}-{rooms}" if rooms > 1 else f"from-{first}"
        clients.enter_context(playing(server, 1, [
            str(BUILD / "tests/bench/witness"), server.address, last_room, workload.style, loss,
            str(seconds + 60)]))
        time.sleep(workload.warm_up_seconds)
        figures = measure_volley(server, seconds, workload)
    return figures


def run_simulate(game: str, seed: int) -> Figures:
    """Times the whole command, which may play the game again to try its advice."""
    seconds = 120
    began = time.monotonic()
    subprocess.check_output(
        [BUILD / "bin/volley-server", "simulate", game, "--bots", "8", "--seconds", str(seconds),
         "--seed", str(seed), "--json"])
    return {"speed": seconds / (time.monotonic() - began)}


def run_horde(seed: int = 1) -> Figures:
    """Plays a whole match, and measures the ticks of its boss fight."""
    samples: list[Figures] = []
    windows: list[int] = []
    longest_match = 400
    with running_server("horde", "--seed", str(seed)) as server:
        with playing_bots(server, HORDE_PLAYERS, longest_match, "--style", "hunt", "--again"):
            for _ in range(longest_match):
                time.sleep(1)
                if (sample := server.metrics()).get('volley_pool_active{pool="enemy:overmind"}'):
                    samples.append(sample)
                    if len(samples) > 10:
                        windows.append(server.tick_p99())
                elif samples:
                    break
    if not windows:
        raise InvalidRun("horde's boss did not fight for 10 seconds")
    quick, ticks = (samples[-1][series] - samples[0][series] for series in (
        'volley_tick_duration_seconds_bucket{le="0.001"}', "volley_tick_duration_seconds_count"))
    return {"percent_over_1_ms": 100 * (1 - quick / ticks), "ticks": ticks,
            "median_p99_us": statistics.median(windows), "worst_p99_us": max(windows)}


def can_run_colyseus() -> bool:
    if not (shutil.which("node") and shutil.which("npm")):
        return False
    return int(subprocess.check_output(["node", "-p", "parseInt(process.versions.node)"])) >= 20


def run_colyseus(name: str, seconds: int) -> Figures:
    peer = subprocess.run(
        [str(HERE / "colyseus/run"), name, "tuned", str(seconds)], stdout=subprocess.PIPE
    )
    if peer.returncode != 0:
        raise InvalidRun("Colyseus failed")
    result = json.loads(peer.stdout)
    require_near("Colyseus's tick rate", result["ticks_per_second"], TICK_RATE, 0.02)
    return {
        "cpu_us_per_player_second": result["cpu_us_per_player_second"],
        "bytes_per_client_second": result["down_bytes_per_client_second"],
        "rss_mib": result["rss_mib"],
        "live_bullets": result["mean_live_bullets"],
    }


def run_network_floor(bytes_per_second: float, seconds: int, wakings: int = TICK_RATE) -> Figures:
    payload = min(round(bytes_per_second), MAX_FLOOR_BYTES)
    result = json.loads(subprocess.check_output(
        [str(BUILD / "tests/bench/network_floor"), str(payload), str(seconds), str(wakings)]
    ))
    for way in ("sent", "received"):
        require_near(f"the floor's datagrams {way}", result[way], INPUT_RATE, 0.02)
    return {"cpu_us_per_player_second": result["cpu_us_per_player_second"]}


def run_steps() -> Figures:
    """The tight loops: microseconds a step for `mixed`, and else nanoseconds a bullet-tick."""
    output = subprocess.check_output(
        [str(BUILD / "tests/bench/step_benchmark"), "--benchmark_format=json"],
        stderr=subprocess.DEVNULL,
    )
    return {
        run["name"].split("/iterations")[0]:
        run["real_time"] if "mixed" in run["name"] else run["per_bullet_tick"] * 1e9
        for run in json.loads(output)["benchmarks"]
    }
