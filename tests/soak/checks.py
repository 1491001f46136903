"""What a soak or a fault measured, and whether that passes."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import median

from soak.backend import Metrics

FLOOD_RATE = 50_000
MEMORY = "process_resident_memory_bytes"
DESCRIPTORS = "process_open_fds"
EVENTS = ("bots that left", "bots that vanished", "matches restarted by a reload")
# The heap grows to the busiest moment so far, which takes minutes to stop rising.
SECONDS_TO_JUDGE_MEMORY = 600
# A party that ends between two matches has such bots.
HARMLESS_FAILURES = ("still connecting at the end",)


@dataclass
class Check:
    what: str
    value: float
    least: float = -math.inf
    most: float = math.inf

    @property
    def holds(self) -> bool:
        return self.least <= self.value <= self.most


@dataclass
class Sample:
    """The figures that are kept from each second's scrape."""

    memory_mib: float
    descriptors: float
    series: int
    players: float

    @staticmethod
    def of(scrape: Metrics) -> "Sample":
        return Sample(scrape[MEMORY] / 2**20, scrape[DESCRIPTORS], len(scrape),
                      scrape["volley_sessions"] - scrape["volley_sessions_absent"])


@dataclass
class Soak:
    bots: int
    before: Metrics
    samples: list[Sample] = field(default_factory=list)
    after: Metrics = field(default_factory=dict)  # Once the server has had time to empty.
    events: Counter[str] = field(default_factory=Counter)
    failures: Counter[str] = field(default_factory=Counter)  # Bots, by reason.


@dataclass
class Flood:
    name: str
    rate: float
    received: float
    dropped_as_meant: float
    snapshots_due: float
    snapshots_kept: float
    overflows: float
    cores: float


@dataclass
class Suspension:
    ticks_due_awake: float
    ticks_run: float
    ticks_skipped: float
    sessions_lost: int


@dataclass
class Throttling:
    stopped_joins: bool
    seconds_to_recover: float


@dataclass
class TimedBots:
    """Bots that were given --seconds. Snapshots and bullets seen are means for one bot."""

    bots: int
    connected: int
    exit_code: int
    snapshots: float
    bullets_seen: float
    bullets_fired: float


def early_and_late(soak: Soak, figure: Callable[[Sample], float]) -> tuple[float, float]:
    """Returns the figure's medians in the second and last quarters. The first is a warm-up."""
    values = [figure(sample) for sample in soak.samples]
    quarter = max(len(values) // 4, 1)
    return median(values[quarter:2 * quarter]), median(values[-quarter:])


def growth(soak: Soak, what: str, figure: Callable[[Sample], float], most_percent: float) -> Check:
    early, late = early_and_late(soak, figure)
    return Check(f"{what}, from {early:.0f} to {late:.0f}: growth in %",
                 100 * (late / early - 1), most=most_percent)


def family(scrape: Metrics, name: str) -> list[float]:
    return [value for series, value in scrape.items() if series.startswith(name + "{")]


def of_soak(soak: Soak) -> list[Check]:
    def total(name: str) -> float:
        return sum(family(soak.after, name))

    # A game that is not the server's first has no series for its pools until it has had a room.
    def series_at_rest(scrape: Metrics) -> int:
        return sum(not series.startswith("volley_pool_") for series in scrape)

    failures = {why: bots for why, bots in soak.failures.items() if why not in HARMLESS_FAILURES}
    return [
        Check("players, median", median(sample.players for sample in soak.samples),
              least=0.9 * soak.bots),
        *(Check(event, soak.events[event], least=1) for event in EVENTS),
        Check("slots taken from pools", total("volley_pool_taken_total"), least=1),
        Check("bots that failed" + "".join(f" ({why})" for why in failures),
              sum(failures.values()), most=0),
        Check("scripts that failed", soak.after["volley_script_failures_total"], most=0),
        growth(soak, "memory in MiB", lambda sample: sample.memory_mib,
               10 if len(soak.samples) >= SECONDS_TO_JUDGE_MEMORY else math.inf),
        growth(soak, "descriptors", lambda sample: sample.descriptors, 10),
        growth(soak, "series", lambda sample: sample.series, 25),
        Check("at the end: more MiB than at the start",
              (soak.after[MEMORY] - soak.before[MEMORY]) / 2**20, most=24),
        Check("at the end: more descriptors than at the start",
              soak.after[DESCRIPTORS] - soak.before[DESCRIPTORS], most=0),
        Check("at the end: more series than at the start",
              series_at_rest(soak.after) - series_at_rest(soak.before), most=0),
        Check("at the end: rooms and sessions",
              soak.after["volley_rooms"] + soak.after["volley_sessions"], most=0),
        Check("at the end: active slots in all pools", total("volley_pool_active"), most=0),
        Check("at the end: slots taken and not released",
              total("volley_pool_taken_total") - total("volley_pool_released_total"), 0, 0),
        Check("at the end: slots created and not discarded",
              total("volley_pool_created_total") - total("volley_pool_discarded_total"), 0, 0),
    ]


def of_flood(flood: Flood) -> list[Check]:
    return [
        Check(f"{flood.name}: datagrams a second", flood.rate, least=0.99 * FLOOD_RATE),
        Check("  dropped for the reason that fits, in %",
              100 * flood.dropped_as_meant / flood.received, least=50),
        Check("  snapshots that the players kept, in %",
              100 * flood.snapshots_kept / flood.snapshots_due, least=99),
        Check("  dropped by the kernel", flood.overflows),
        Check("  the server's share of a core, in %", 100 * flood.cores),
    ]


def of_snapshots(fault: str, due: float, kept: float) -> list[Check]:
    return [Check(f"{fault}: snapshots kept, in %", 100 * kept / due, least=99)]


def of_suspension(suspension: Suspension) -> list[Check]:
    return [
        Check("suspended for 2 s: ticks skipped", suspension.ticks_skipped, least=100),
        # A burst would be 120. Catching up after a shorter stall is allowed, at both ends.
        Check("  ticks run beyond those due while awake",
              suspension.ticks_run - suspension.ticks_due_awake, most=30),
        Check("  sessions lost", suspension.sessions_lost, most=0),
    ]


def of_throttling(throttling: Throttling) -> list[Check]:
    return [
        Check("throttled: joins stopped", throttling.stopped_joins, least=1),
        Check("  seconds until they go on, once it ends", throttling.seconds_to_recover, most=10),
    ]


def of_timed_bots(timed: TimedBots) -> list[Check]:
    return [
        Check("bots for 4 s: connected at the end", timed.connected, least=timed.bots),
        Check("  their exit code", timed.exit_code, 0, 0),
        Check("  snapshots that each got", timed.snapshots, least=11),
        Check("  bullets that each saw, in %",
              100 * timed.bullets_seen / max(timed.bullets_fired, 1), least=51),
    ]


def table(checks: list[Check]) -> str:
    def line(check: Check) -> str:
        if check.most < math.inf:
            limit = f"{'exactly' if check.least == check.most else 'at most'} {check.most:,.0f}"
        else:
            limit = f"at least {check.least:,.0f}" if check.least > -math.inf else ""
        verdict = "" if not limit else "ok" if check.holds else "MISSED"
        return f"{check.what:<50}{check.value:>14,.1f}  {limit:<17}{verdict}".rstrip()

    return "\n".join(map(line, checks))
