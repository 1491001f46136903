"""Runs Volley, its first release, the floors and Colyseus, and holds the medians to the targets."""

import argparse
import json
import statistics
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from against import (FIRST_RELEASE, Pair, build_commit, real_games, rows_of, run_lossy, run_pair,
                     title_of)
from chart import draw_chart
from programs import BUILD, Row, exit_with, report_limits
from runs import (BYTES, CPU, STORM, WORKLOADS, Figures, can_run_colyseus, counted, run_colyseus,
                  run_horde, run_network_floor, run_simulate, run_steps, run_volley)

# The workloads that the peer has too, with the most bytes a client-second.
COMPARED = {"rooms8": 4000, "arena64": 22000, "arena64-view": 5900}
# The games that `simulate` is timed on, with the most milliseconds for a second of play.
SIMULATED = {"skirmish": 1000 / 200, "horde": 1000 / 30}


def play_round(
    seed: int, seconds: int, pairs: dict[str, Pair], with_peer: bool, discarded: list[str]
) -> dict[str, Figures]:
    runs: dict[str, Figures] = {}

    def add(name: str, run: Callable[[], Figures]) -> None:
        runs[name] = counted(f"round {seed}, {name}", run, discarded)

    for name, pair in pairs.items():
        add(name, partial(run_pair, pair, seconds, seed))
    for name, workload in WORKLOADS.items():
        add(name, partial(run_volley, workload, seconds, seed))
        if name in COMPARED:
            add(name + " floor", partial(run_network_floor, runs[name][BYTES], seconds))
        if name in COMPARED and with_peer:
            add(name + " peer", partial(run_colyseus, name, seconds))
        if name == "rooms8":
            add("rooms8 ws", partial(run_volley, replace(workload, transport="ws"), seconds, seed))
    add("rare floor", partial(run_network_floor, runs["rooms8"][BYTES], seconds, wakings=30))
    add("steps", run_steps)
    for game in SIMULATED:
        add("simulate " + game, partial(run_simulate, game, seed))
    return runs


def medians_of(rounds: list[dict[str, Figures]]) -> dict[str, Figures]:
    medians: dict[str, Figures] = defaultdict(dict)
    for name, figures in rounds[0].items():
        for key in figures:
            medians[name][key] = statistics.median(runs[name][key] for runs in rounds)
    return medians


def compare(name: str, medians: dict[str, Figures]) -> list[Row]:
    own, peer = medians[name], medians.get(name + " peer")
    rows: list[Row] = [
        ("CPU, microseconds a player-second", own[CPU], None),
        ("  the network floor's", medians[name + " floor"][CPU], None),
        ("CPU, of the network floor's", own[CPU] / medians[name + " floor"][CPU], 1.5),
        ("bytes a client-second", own[BYTES], COMPARED[name]),
        ("datagrams a snapshot", own["datagrams_per_snapshot"], 1.005),
        ("resident MiB", own["rss_mib"], 40),
    ]
    if peer:
        rows.append(("CPU, of Colyseus's", own[CPU] / peer[CPU], 0.4))
        rows.append(("bytes, of Colyseus's", own[BYTES] / peer[BYTES], 1))
    if peer and (web := medians.get(name + " ws")):
        rows.append(("CPU over WebSocket, of Colyseus's", web[CPU] / peer[CPU], 0.75))
    return rows


def tabulate(medians: dict[str, Figures], boss_fight: Figures) -> dict[str, list[Row]]:
    few, many, most, steps = (medians[name] for name in ("rooms8", "rooms80", "rooms125", "steps"))
    one_room, all_rooms = (steps[f"step_arena64/fastest/{rooms}"] for rooms in (1, 27))
    return {
        **{name: compare(name, medians) for name in COMPARED},
        "the floor of rooms8, if it wakes 30 times": [
            ("CPU, of the usual floor's",
             medians["rare floor"][CPU] / medians["rooms8 floor"][CPU], None),
        ],
        "dense rooms": [
            ("boss, bytes a client-second", medians["boss"][BYTES], 8000),
            *((f"{name}, tick p99 in microseconds", medians[name]["tick_p99_us"], 4000)
              for name in ("storm", "storm, 5% loss")),
            ("storm, mean microseconds a waking", medians["storm"][CPU] * STORM.bots / 30, None),
        ],
        "horde at its boss": [
            ("ticks over 1 ms, percent", boss_fight["percent_over_1_ms"], 1),
            ("p99 of the median 10 s, microseconds", boss_fight["median_p99_us"], None),
            ("p99 of the worst 10 s, microseconds", boss_fight["worst_p99_us"], None),
        ],
        "many rooms": [
            ("1,000 sessions, cores", most[CPU] / 1000, 0.5),
            ("1,000 sessions, KiB each", most["rss_mib"] * 1024 / 1000, 64),
            ("ten times the rooms, CPU", 10 * many[CPU] / few[CPU], 11),
            ("ten times the rooms, memory", many["rss_mib"] / few["rss_mib"], 11),
        ],
        "simulate, with 8 bots": [
            (f"{game}, ms a second of play", 1000 / medians["simulate " + game]["speed"], longest)
            for game, longest in SIMULATED.items()
        ],
        "the simulation alone": [
            ("arena64, ns a bullet-tick", one_room, None),
            ("  without the widest instructions", steps["step_arena64/baseline/1"], None),
            ("  of the bullet floor's", one_room / steps["bullet_floor/64"], 7),
            ("  in 27 rooms, of the bullet floor's", all_rooms / steps["bullet_floor/1250"], 7),
            ("mixed, microseconds a step", steps["step_mixed/1"], 150),
            ("  ten times as large, of that", steps["step_mixed/10"] / steps["step_mixed/1"], 12),
        ],
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__,
                                     epilog="See also: ./dev bench --against COMMIT")
    parser.add_argument("--rounds", type=int, default=5, help="default: 5")
    parser.add_argument("--seconds", type=int, default=10, help="measured in each run; default: 10")
    parser.add_argument("--no-peer", action="store_true", help="leave Colyseus out")
    parser.add_argument("--json", type=Path, default=BUILD / "bench.json", metavar="FILE",
                        help="gets every run and the table, with a chart beside it; "
                             "default: build/bench.json")
    options = parser.parse_args()
    if options.rounds < 1 or not 1 <= options.seconds <= 600:
        parser.error("use at least 1 round, and 1 to 600 seconds")
    with_peer = not options.no_peer and can_run_colyseus()
    if not with_peer and not options.no_peer:
        print("Colyseus is left out: it needs Node 20 or later, and npm.", file=sys.stderr)

    pairs = real_games(build_commit(FIRST_RELEASE))
    rounds: list[dict[str, Figures]] = []
    discarded: list[str] = []
    results: dict[str, object] = {"rounds": rounds, "discarded": discarded}
    for seed in range(1, options.rounds + 1):
        rounds.append(play_round(seed, options.seconds, pairs, with_peer, discarded))
        # So that a later run that does not count loses nothing.
        options.json.write_text(json.dumps(results, indent=1))
    medians = medians_of(rounds)
    table = {title_of(name, pair, FIRST_RELEASE):
             rows_of(pair, [runs[name] for runs in rounds],
                     run_lossy(pair.own, options.seconds, discarded))
             for name, pair in pairs.items()}
    table |= tabulate(medians, counted("horde, to the end of its boss", run_horde, discarded))
    for name in COMPARED:
        lossy = run_lossy(WORKLOADS[name], options.seconds, discarded)
        table[name].append(("bytes a client-second, at 5% loss", lossy[BYTES], None))
    options.json.write_text(json.dumps({**results, "medians": medians, "table": table}, indent=1))
    options.json.with_suffix(".svg").write_text(draw_chart(list(COMPARED), medians))
    met = [report_limits(title, rows) for title, rows in table.items()]
    print(f"\n{len(discarded)} runs did not count, and were done again.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    exit_with(main)
