"""Measures this server against the one of another commit, on the same workloads."""
import argparse
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from programs import BUILD, HERE, Row, exit_with, report_limits
from runs import BYTES, CPU, WORKLOADS, Figures, Workload, counted, run_volley

MOST_CPU = 1.05
# Two thousand bots at once would not keep time, so the largest workload is left out.
PAIRED = {
    **{name: workload for name, workload in WORKLOADS.items() if name != "rooms125"},
    "swarm": Workload("swarm", 100, bots=4, warm_up_seconds=10, live_tolerance=0.9),
    "missiles": Workload("missiles", 400, bots=8, warm_up_seconds=10, live_tolerance=0.5),
}


def build_server(commit: str) -> Path:
    """Builds that commit's server under build/, unless that has been done."""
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
    return source / "build/bin/volley-server"


def run_pair(workload: Workload, other: Path, seconds: int, seed: int) -> Figures:
    """Both servers run at once, so that whatever else slows the machine slows them alike.

    Returns this server's figures as ratios to the other's.
    """
    own = BUILD / "bin/volley-server"
    # Both get this build's bots, so only the servers differ. They take turns to start first.
    order = (own, other) if seed % 2 == 0 else (other, own)
    with ThreadPoolExecutor(2) as threads:
        runs = {server: threads.submit(run_volley, replace(workload, server=server), seconds, seed)
                for server in order}
    return {key: runs[own].result()[key] / runs[other].result()[key] for key in (CPU, BYTES)}


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bench --against", description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--rounds", type=int, default=5, help="default: 5")
    parser.add_argument("--seconds", type=int, default=10, help="measured in each run; default: 10")
    parser.add_argument("--only", nargs="+", choices=PAIRED, default=PAIRED, metavar="WORKLOAD")
    options = parser.parse_args()
    if options.rounds < 1 or not 1 <= options.seconds <= 600:
        parser.error("use at least 1 round, and 1 to 600 seconds")

    other = build_server(options.commit)
    met = []
    for name in options.only:
        rounds = [counted(f"round {seed}, {name}",
                          partial(run_pair, PAIRED[name], other, options.seconds, seed), [])
                  for seed in range(1, options.rounds + 1)]
        cpu, sent = ([ratios[key] for ratios in rounds] for key in (CPU, BYTES))
        rows: list[Row] = [
            (f"CPU (rounds: {min(cpu):.2f} to {max(cpu):.2f})", statistics.median(cpu), MOST_CPU),
            # Real-time bots play each match a little differently, so this has no limit.
            (f"bytes (rounds: {min(sent):.2f} to {max(sent):.2f})", statistics.median(sent), None),
        ]
        met.append(report_limits(f"{name}, of {options.commit}", rows))
    return 0 if all(met) else 1


if __name__ == "__main__":
    exit_with(main)
