"""Measures this server against the one of another commit, on the same workloads."""
import argparse
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from programs import BUILD, HERE, Row, exit_with, report_limits
from runs import BYTES, CPU, HORDE, WORKLOADS, Figures, Workload, counted, run_volley

FIRST_RELEASE = "a729e48"
MOST_CPU = 1.05


@dataclass(frozen=True)
class Pair:
    """Two runs that are compared, and the most that the first may take."""
    own: Workload
    other: Workload
    most_cpu: float = MOST_CPU  # Of the other's.
    most_bytes: int | None = None
    most_bytes_of_other: float | None = None


def build_commit(commit: str) -> Path:
    """Builds that commit's server under build/, unless that has been done. Returns its tree."""
    root = HERE.parent.parent
    found = subprocess.run(["git", "-C", root, "rev-parse", "-q", "--verify", commit + "^{commit}"],
                           stdout=subprocess.PIPE, text=True)
    if found.returncode != 0:
        sys.exit(f"bench: this repository has no commit {commit}")
    source = BUILD / "commits" / found.stdout.strip()
    if not (source / "build").exists():
        source.mkdir(parents=True, exist_ok=True)
        archive = subprocess.check_output(["git", "-C", root, "archive", source.name])
        subprocess.run(["tar", "-x", "-C", source], input=archive, check=True)
    for arguments in (["--preset", "default", "-DVOLLEY_BUILD_TESTS=OFF"],
                      ["--build", "build", "--target", "volley-server"]):
        subprocess.run(["cmake", *arguments], cwd=source, stdout=sys.stderr, check=True)
    return source


def on_both(workload: Workload, source: Path) -> Pair:
    return Pair(workload, replace(workload, server=source / "build/bin/volley-server"))


def real_games(source: Path, has_targets: bool = True) -> dict[str, Pair]:
    """The targets are for the first release's server, and its `horde`."""
    def small(game: str, bots: int, pool: str, live: int, tolerance: float) -> Workload:
        return Workload(game, live, bots, pool=pool, warm_up_seconds=10, live_tolerance=tolerance)

    swarm = on_both(small("swarm", 4, "enemy:chaser", 2000, 0.05), source)
    missiles = on_both(small("missiles", 8, "player_bullets", 400, 0.5), source)
    horde = on_both(replace(HORDE, game=source / "server/games/horde"), source)
    # The nearer the boss is to an edge, the sooner its bullets leave.
    curtain = small("curtain", 4, "enemy_bullets", 2500, 0.4)
    return {
        "swarm": replace(swarm, most_cpu=0.45, most_bytes=30000) if has_targets else swarm,
        "missiles":
            replace(missiles, most_cpu=0.65, most_bytes=15000) if has_targets else missiles,
        "curtain": Pair(curtain, replace(curtain, game="curtain-straight"), 1.5, 8000),
        "horde": replace(horde, most_cpu=0.65, most_bytes_of_other=0.6) if has_targets else horde,
        "siege": on_both(small("siege", 6, "enemy:spitter", 350, 0.15), source),
    }


def run_pair(pair: Pair, seconds: int, seed: int) -> Figures:
    """Both run at once, so that whatever else slows the machine slows them alike."""
    # Both get this build's bots, so only the servers differ. They take turns to start first.
    order = (pair.own, pair.other) if seed % 2 == 0 else (pair.other, pair.own)
    with ThreadPoolExecutor(2) as threads:
        runs = {one: threads.submit(run_volley, one, seconds, seed) for one in order}
    own, other = runs[pair.own].result(), runs[pair.other].result()
    return {**own, "cpu_ratio": own[CPU] / other[CPU], "bytes_ratio": own[BYTES] / other[BYTES]}


def run_lossy(workload: Workload, seconds: int, discarded: list[str]) -> Figures:
    """For its witness, which ends the benchmark if its replica is wrong."""
    lossy = replace(workload, loss_percent=5)
    return counted(f"{Path(workload.game).name}, 5% loss", partial(run_volley, lossy, seconds, 1),
                   discarded)


def rows_of(pair: Pair, rounds: list[Figures], lossy: Figures) -> list[Row]:
    def median(key: str) -> float:
        return statistics.median(figures[key] for figures in rounds)

    cpu = sorted(figures["cpu_ratio"] for figures in rounds)
    return [
        ("CPU, microseconds a player-second", median(CPU), None),
        (f"  of the other's ({cpu[0]:.2f} to {cpu[-1]:.2f})", median("cpu_ratio"), pair.most_cpu),
        ("bytes a client-second", median(BYTES), pair.most_bytes),
        ("  of the other's", median("bytes_ratio"), pair.most_bytes_of_other),
        ("  at 5% loss", lossy[BYTES], None),
    ]


def title_of(name: str, pair: Pair, commit: str) -> str:
    return f"{name}, beside {commit if pair.own.game == pair.other.game else pair.other.game}"


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench --against", description=__doc__)
    # Two thousand bots at once would not keep time, so the largest workload is left out.
    others = [name for name in WORKLOADS if name != "rooms125"]
    names = [*real_games(Path()), *others]
    parser.add_argument("commit")
    parser.add_argument("--rounds", type=int, default=5, help="default: 5")
    parser.add_argument("--seconds", type=int, default=10, help="measured in each run; default: 10")
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="WORKLOAD")
    options = parser.parse_args()
    if options.rounds < 1 or not 1 <= options.seconds <= 600:
        parser.error("use at least 1 round, and 1 to 600 seconds")

    source = build_commit(options.commit)
    pairs = {**real_games(source, source.name.startswith(FIRST_RELEASE)),
             **{name: on_both(WORKLOADS[name], source) for name in others}}
    met = []
    for name in options.only:
        pair = pairs[name]
        rounds = [counted(f"round {seed}, {name}",
                          partial(run_pair, pair, options.seconds, seed), [])
                  for seed in range(1, options.rounds + 1)]
        rows = rows_of(pair, rounds, run_lossy(pair.own, options.seconds, []))
        met.append(report_limits(title_of(name, pair, options.commit), rows))
    return 0 if all(met) else 1


if __name__ == "__main__":
    exit_with(main)
