"""Runs Volley and the Colyseus peer in turn, paced in real time, and compares their medians."""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import asdict, dataclass

from programs import (BUILD, HERE, InvalidRun, Server, playing_bots, report_limits, require_near,
                      running_server)

TICK_RATE = 60
INPUT_RATE = 30
WARM_UP_SECONDS = 5
MAX_CPU_RATIO = 0.5
MAX_RSS_MIB = 40
MAX_MIXED_STEP_US = 150
MAX_TEN_TIMES_RATIO = 12
MAX_HORDE_P99_US = 1000
HORDE_PLAYERS = 8


@dataclass(frozen=True)
class Workload:
    rooms: int
    live_bullets: int
    max_bytes_per_second: int
    bots: int = 64
    pool: str = "player_bullets"
    has_peer: bool = True


WORKLOADS = {
    "rooms8": Workload(8, 3040, 5900),
    "arena64": Workload(1, 3950, 31600),
    "arena64-view": Workload(1, 3950, 7750),
    "boss": Workload(1, 2400, 8000, bots=1, pool="enemy_bullets", has_peer=False),
}


@dataclass(frozen=True)
class Run:
    cpu_us_per_player_second: float
    bytes_per_client_second: float
    datagrams_per_snapshot: float
    rss_mib: float
    live_bullets: float


def measure_volley(server: Server, seconds: int, workload: Workload) -> Run:
    first = server.metrics()
    started, cpu_before = time.monotonic(), server.cpu_microseconds()
    time.sleep(seconds)
    cpu, elapsed = server.cpu_microseconds() - cpu_before, time.monotonic() - started
    last = server.metrics()
    grown = {series: last[series] - first.get(series, 0) for series in last}

    # Metrics are published ten times a second, so rates go by the ticks that they cover.
    game_seconds = grown["volley_ticks_total"] / TICK_RATE
    player_seconds = workload.bots * game_seconds
    require_near("simulated time", game_seconds, elapsed, 0.01 + 0.15 / seconds)
    inputs = grown["volley_udp_received_datagrams_total"] / player_seconds
    require_near("inputs per client-second", inputs, INPUT_RATE, 0.02)

    # Sampled afterwards, because scrapes are no part of the workload.
    live = []
    for _ in range(8):
        live.append(server.metrics()[f'volley_pool_active{{pool="{workload.pool}"}}'])
        time.sleep(0.5)
    return Run(
        cpu_us_per_player_second=cpu / workload.bots / elapsed,
        bytes_per_client_second=grown["volley_snapshot_payload_bytes_total"] / player_seconds,
        datagrams_per_snapshot=grown["volley_snapshot_datagrams_total"]
        / grown["volley_snapshots_total"],
        rss_mib=server.peak_rss_mib(),
        live_bullets=statistics.mean(live),
    )


def run_volley(name: str, seconds: int, seed: int) -> Run:
    workload = WORKLOADS[name]
    with running_server(HERE / "workloads" / name, "--seed", str(seed)) as server:
        with playing_bots(server, workload.bots, seconds, "--rooms", str(workload.rooms)):
            time.sleep(WARM_UP_SECONDS)
            run = measure_volley(server, seconds, workload)
    require_near("live bullets", run.live_bullets, workload.live_bullets, 0.15)
    return run


def run_horde() -> list[int]:
    """Plays a whole match, and gives tick p99 for each 10 seconds within the boss fight."""
    windows: list[int] = []
    longest_match = 400
    with running_server("horde", "--seed", "1") as server:
        with playing_bots(server, HORDE_PLAYERS, longest_match, "--style", "hunt", "--again"):
            boss_seconds = 0
            for _ in range(longest_match):
                time.sleep(1)
                if server.metrics().get('volley_pool_active{pool="enemy:overmind"}'):
                    boss_seconds += 1
                    if boss_seconds > 10:
                        windows.append(server.tick_p99())
                elif boss_seconds > 0:
                    break
    if not windows:
        raise InvalidRun("horde's boss did not fight for 10 seconds")
    return windows


def run_colyseus(name: str, seconds: int) -> Run:
    peer = subprocess.run(
        [str(HERE / "colyseus/run"), name, "tuned", str(seconds)], stdout=subprocess.PIPE
    )
    if peer.returncode != 0:
        raise InvalidRun("Colyseus failed")
    result = json.loads(peer.stdout)
    require_near("Colyseus's tick rate", result["ticks_per_second"], TICK_RATE, 0.02)
    return Run(
        cpu_us_per_player_second=result["cpu_us_per_player_second"],
        bytes_per_client_second=result["down_bytes_per_client_second"],
        datagrams_per_snapshot=result["down_messages_per_client_second"] / INPUT_RATE,
        rss_mib=result["rss_mib"],
        live_bullets=result["mean_live_bullets"],
    )


def has_node_20() -> bool:
    if not (shutil.which("node") and shutil.which("npm")):
        return False
    return int(subprocess.check_output(["node", "-p", "parseInt(process.versions.node)"])) >= 20


def median_of(runs: list[Run]) -> Run:
    rows = [asdict(run) for run in runs]
    return Run(**{key: statistics.median(row[key] for row in rows) for key in rows[0]})


def report(name: str, own: Run, peer: Run | None) -> bool:
    """Prints a workload's table, and tells whether it met its targets."""
    targets = {
        "bytes_per_client_second": float(WORKLOADS[name].max_bytes_per_second),
        "datagrams_per_snapshot": 1.005,
        "rss_mib": MAX_RSS_MIB,
    }
    if peer:
        targets["cpu_us_per_player_second"] = MAX_CPU_RATIO * peer.cpu_us_per_player_second

    print(f"\n{name:<26}{'Volley':>10}{'Colyseus':>10}{'ratio':>7}{'at most':>10}")
    for key, value in asdict(own).items():
        places = 3 if value < 5 else 0
        row = f"{key:<26}{value:>10,.{places}f}"
        theirs = getattr(peer, key, None)
        row += f"{theirs:>10,.{places}f}{value / theirs:>7.2f}" if theirs else " " * 17
        if key in targets:
            row += f"{targets[key]:>10,.{places}f}  {'ok' if value <= targets[key] else 'MISSED'}"
        print(row)
    return all(getattr(own, key) <= most for key, most in targets.items())


def report_steps(rounds: int) -> bool:
    """Runs the simulation alone, prints its table, and tells whether it met its targets."""
    output = subprocess.check_output(
        [str(BUILD / "tests/step_benchmark"), "--benchmark_format=json",
         f"--benchmark_repetitions={3 * rounds}", "--benchmark_enable_random_interleaving=true"],
        stderr=subprocess.DEVNULL,
    )
    medians = {
        run["run_name"].split("/iterations")[0]: run
        for run in json.loads(output)["benchmarks"]
        if run.get("aggregate_name") == "median"
    }
    small, large = (medians[f"step_mixed/{scale}"]["real_time"] for scale in (1, 10))
    per_bullet = {
        loop: medians[f"step_arena64/{loop}"]["per_bullet_tick"] * 1e9
        for loop in ("fastest", "baseline")
    }
    return report_limits("the simulation alone", [
        *((f"arena64, ns a bullet-tick, {loop} loop", ns, None) for loop, ns in per_bullet.items()),
        ("mixed, microseconds a step", small, MAX_MIXED_STEP_US),
        ("mixed, ten times as large, as a ratio", large / small, MAX_TEN_TIMES_RATIO),
    ])


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="default: 3")
    parser.add_argument("--seconds", type=int, default=10, help="measured in each run; default: 10")
    parser.add_argument("--no-peer", action="store_true", help="leave Colyseus out")
    options = parser.parse_args()
    if options.rounds < 1 or not 1 <= options.seconds <= 600:
        parser.error("use at least 1 round, and 1 to 600 seconds")
    with_peer = not options.no_peer and has_node_20()
    if not with_peer and not options.no_peer:
        print("Colyseus is left out: it needs Node 20 or later, and npm.", file=sys.stderr)

    own: dict[str, list[Run]] = {name: [] for name in WORKLOADS}
    peer: dict[str, list[Run]] = {name: [] for name in WORKLOADS}
    try:
        for round_number in range(1, options.rounds + 1):
            for name in WORKLOADS:
                print(f"round {round_number} of {options.rounds}: {name}", file=sys.stderr)
                own[name].append(run_volley(name, options.seconds, round_number))
                if with_peer and WORKLOADS[name].has_peer:
                    peer[name].append(run_colyseus(name, options.seconds))
        print("horde, to the end of its boss", file=sys.stderr)
        boss_fight = run_horde()
    except InvalidRun as fault:
        print(f"bench: the run does not count: {fault}", file=sys.stderr)
        return 1

    met = [
        report(name, median_of(own[name]), median_of(peer[name]) if peer[name] else None)
        for name in WORKLOADS
    ]
    met.append(report_limits("horde at its boss, tick p99 in microseconds", [
        ("the median 10 seconds", statistics.median(boss_fight), None),
        ("the worst 10 seconds", max(boss_fight), MAX_HORDE_P99_US),
    ]))
    met.append(report_steps(options.rounds))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
