"""Each check is missed by the fault that it is there for, and by no other."""

import unittest
from collections import Counter
from dataclasses import replace

from soak import checks
from soak.checks import Check, Flood, Sample, Soak, Suspension, Throttling, TimedBots


def healthy_soak() -> Soak:
    empty = {"process_open_fds": 12.0, "volley_rooms": 0, "volley_sessions": 0,
             checks.MEMORY: 2**23,
             "volley_script_failures_total": 0, 'volley_pool_active{pool="a"}': 0}
    counts = {f'volley_pool_{count}_total{{pool="a"}}': 9.0
              for count in ("taken", "released", "created", "discarded")}
    # Warming up and a spike are no growth.
    memories = [10] * 300 + [50] * 840 + [90] * 60
    return Soak(bots=200, before=empty, after=empty | counts, events=Counter(checks.EVENTS),
                samples=[Sample(memory, 12, 3000, 195) for memory in memories])


class Checks(unittest.TestCase):
    def assert_missed(self, results: list[Check], *words: str) -> None:
        missed = [line for line in checks.table(results).splitlines() if line.endswith("MISSED")]
        self.assertEqual(len(missed), len(words), missed)
        for line, word in zip(missed, words):
            self.assertIn(word, line)

    def test_healthy_soak_misses_nothing(self) -> None:
        self.assert_missed(checks.of_soak(healthy_soak()))

    def test_steady_growth_is_found(self) -> None:
        for figure, word in ("memory_mib", "memory"), ("descriptors",) * 2, ("series",) * 2:
            soak = healthy_soak()
            for second, sample in enumerate(soak.samples):
                setattr(sample, figure, 100 + second)
            self.assert_missed(checks.of_soak(soak), word)

    def test_memory_that_is_not_given_back_is_found(self) -> None:
        soak = healthy_soak()
        soak.after[checks.MEMORY] += 25 * 2**20
        self.assert_missed(checks.of_soak(soak), "more MiB")

    def test_whatever_is_left_at_the_end_is_found(self) -> None:
        for series, words in {
            "process_open_fds": "more descriptors",
            'volley_session_pool_active{session="7"}': "more series",
            "volley_rooms": "rooms and sessions",
            "volley_sessions": "rooms and sessions",
            "volley_script_failures_total": "scripts that failed",
            'volley_pool_active{pool="b"}': "active slots",
            'volley_pool_taken_total{pool="a"}': "not released",
            'volley_pool_released_total{pool="a"}': "not released",
            'volley_pool_created_total{pool="a"}': "not discarded",
        }.items():
            soak = healthy_soak()
            soak.after[series] = soak.after.get(series, 0) + 1
            self.assert_missed(checks.of_soak(soak), words)

    def test_soak_that_did_too_little_is_no_pass(self) -> None:
        self.assert_missed(checks.of_soak(replace(healthy_soak(), bots=400)), "players")
        self.assert_missed(checks.of_soak(replace(healthy_soak(), events=Counter())),
                           *checks.EVENTS)
        idle = healthy_soak()
        self.assert_missed(checks.of_soak(replace(idle, after=idle.before)), "slots taken from")

    def test_bot_that_fails_is_named_with_its_reason(self) -> None:
        soak = replace(healthy_soak(), failures=Counter(["timed out", *checks.HARMLESS_FAILURES]))
        self.assert_missed(checks.of_soak(soak), "bots that failed (timed out) ")

    def test_flood_must_be_whole_and_of_its_kind_and_harmless(self) -> None:
        flood = Flood("junk", rate=50_000, received=1000, dropped_as_meant=900, snapshots_due=1000,
                      snapshots_kept=990, overflows=0, cores=0.1)
        self.assert_missed(checks.of_flood(flood))
        self.assert_missed(checks.of_flood(replace(flood, rate=40_000)), "a second")
        self.assert_missed(checks.of_flood(replace(flood, dropped_as_meant=10)), "reason")
        self.assert_missed(checks.of_flood(replace(flood, snapshots_kept=989)), "snapshots")

    def test_fault_may_cost_one_snapshot_in_a_hundred(self) -> None:
        self.assert_missed(checks.of_snapshots("a stalled log", due=1000, kept=990))
        self.assert_missed(checks.of_snapshots("a stalled log", due=1000, kept=989), "stalled log")

    def test_suspension_must_be_skipped_and_cost_no_session(self) -> None:
        good = Suspension(ticks_due_awake=60, ticks_run=90, ticks_skipped=100, sessions_lost=0)
        self.assert_missed(checks.of_suspension(good))
        self.assert_missed(checks.of_suspension(replace(good, ticks_skipped=99)), "skipped")
        self.assert_missed(checks.of_suspension(replace(good, ticks_run=91)), "beyond")
        self.assert_missed(checks.of_suspension(replace(good, sessions_lost=1)), "sessions")

    def test_throttling_must_stop_joins_but_not_for_good(self) -> None:
        self.assert_missed(checks.of_throttling(Throttling(True, 3)))
        self.assert_missed(checks.of_throttling(Throttling(False, 0)), "joins stopped")
        self.assert_missed(checks.of_throttling(Throttling(True, 30)), "seconds until")

    def test_timed_bots_must_all_play_and_see_the_match(self) -> None:
        good = TimedBots(bots=8, connected=8, exit_code=0, snapshots=110, bullets_seen=900,
                         bullets_fired=1000)
        self.assert_missed(checks.of_timed_bots(good))
        self.assert_missed(checks.of_timed_bots(replace(good, connected=7)), "connected")
        self.assert_missed(checks.of_timed_bots(replace(good, exit_code=1)), "exit code")
        self.assert_missed(checks.of_timed_bots(replace(good, snapshots=10)), "snapshots")
        self.assert_missed(checks.of_timed_bots(replace(good, bullets_seen=500)), "bullets")
        self.assert_missed(checks.of_timed_bots(replace(good, bullets_seen=0, bullets_fired=0)),
                           "bullets")
