"""Every stored report is banked exactly once, whatever the backend or the server goes through."""

import itertools
import json
import os
import signal
import ssl
import subprocess
import tempfile
import threading
import time
import unittest
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rig import API_KEY, ROOT, Program, Proxy, call, eventually, server_program, start_backend

ROOMS = 10
REPORTS_A_ROOM = 100
REPORTS = ROOMS * REPORTS_A_ROOM
# Report n of each room earns n, so a missed one and a repeated one do not cancel out.
GOLD = ROOMS * sum(range(1, REPORTS_A_ROOM + 1))
RULES = """
events.on("join", function()
  for earned = 1, game.settings.reports do
    game.report({ account = earned == game.settings.bad and "nobody" or "ada", earned = earned })
  end
end)
events.on("closing", function()
  if game.settings.parting then game.report({ account = "ada", earned = game.settings.parting }) end
  game.finish("over")
end)
"""


class Delivery(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.results = self.folder / "results"
        (self.folder / "api.key").write_text(API_KEY)
        (self.folder / "game.toml").write_text(
            (ROOT / "server/example_backend/game/game.toml").read_text())
        (self.folder / "rules.lua").write_text(RULES)
        self.backend = start_backend(self.folder)
        self.addCleanup(self.backend.stop)
        self.proxy = Proxy(self.backend)
        self.addCleanup(self.proxy.server_close)
        self.assertEqual(self.gold(), 0)

    def start_server(self, *flags: str | Path, scheme: str = "http") -> Program:
        server = Program(
            self.folder / "server.log", server_program(), "--game", self.folder, "--port", "0",
            "--http-port", "0", "--max-tick-load", "0", "--workers", "2", "--results", self.results,
            "--api-key-file", self.folder / "api.key",
            "--report-url", f"{scheme}://127.0.0.1:{self.proxy.server_port}/reports", *flags)
        self.addCleanup(server.stop)
        return server

    def play(self, server: Program, rooms: int = ROOMS, **settings: int) -> None:
        """Has a bot join each room, and waits until their reports are stored."""
        settings.setdefault("reports", REPORTS_A_ROOM)
        for room in range(1, rooms + 1):
            server.post("/v1/rooms", name=f"room-{room}", settings=settings)
        bots = subprocess.Popen(
            [os.environ["VOLLEY_BUILT_CLIENT"], "--server", server.address, "--seconds", "300",
             "--api-key-file", self.folder / "api.key", "--rooms", str(rooms),
             "--bots", str(rooms)],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(bots.wait)
        self.addCleanup(bots.kill)
        eventually(lambda: len(list(self.results.rglob("*.json"))) == rooms * settings["reports"])

    def gold(self) -> int:
        return int(self.backend.post("/sign-in", name="ada", password="secret")["gold"])

    def expect_all_banked_once(self, server: Program, gold: int = GOLD) -> None:
        eventually(lambda: server.metric("reports_waiting") == 0)
        self.assertEqual(self.gold(), gold)
        stored = {post["id"]: post for post in
                  (json.loads(file.read_text()) for file in self.results.rglob("*.json"))}
        self.assertEqual(len(stored), REPORTS)
        self.assertEqual({post["id"]: post for post in self.proxy.arrivals}, stored)
        self.assertEqual(list((self.results / "outbox").iterdir()), [])
        for room in {post["room"] for post in stored.values()}:
            numbers = [post["number"] for post in self.proxy.arrivals if post["room"] == room]
            self.assertEqual(list(dict.fromkeys(numbers)), list(range(1, REPORTS_A_ROOM + 1)))
        self.assertEqual(server.stop(signal.SIGINT), 0, server.log.read_text())

    def test_backend_that_is_down(self) -> None:
        server = self.start_server()
        self.play(server)
        eventually(lambda: server.metric("report_failures_total") >= 2 * ROOMS)
        eventually(lambda: server.metric("reports_waiting") == REPORTS)
        self.proxy.open()
        eventually(lambda: server.metric("reports_delivered_total") == REPORTS)
        self.expect_all_banked_once(server)
        self.assertEqual(server.log.read_text().count("cannot post to --report-url"), 1)

    def test_backend_that_is_slow_holds_up_no_tick(self) -> None:
        release = threading.Event()

        def stall(post: Any, forward: Callable[[], int]) -> int:
            release.wait()
            time.sleep(0.02)
            return forward()

        self.proxy.fault = stall
        self.proxy.open()
        server = self.start_server()
        self.play(server)
        eventually(lambda: self.proxy.arrivals)
        snapshots = server.metric("snapshots_total")
        eventually(lambda: server.metric("snapshots_total") > snapshots + 30 * ROOMS)
        self.assertEqual(server.metric("reports_delivered_total"), 0)
        release.set()
        self.expect_all_banked_once(server)

    def test_backend_that_answers_500_before_or_after_banking(self) -> None:
        turns = itertools.count()

        def fail_some(post: Any, forward: Callable[[], int]) -> int:
            turn = next(turns) % 20
            status = 500 if turn == 0 else forward()
            return 500 if turn == 10 else status

        self.proxy.fault = fail_some
        self.proxy.open()
        server = self.start_server()
        self.play(server)
        self.expect_all_banked_once(server)
        self.assertGreater(len(self.proxy.arrivals), 1.1 * REPORTS)

    def test_server_that_is_killed_and_restarted(self) -> None:
        server = self.start_server()
        self.play(server)
        # Each kill comes after the backend has banked a report, and before the server knows.
        for killed_at in (200, 500, 800):
            has_banked, is_dead = threading.Event(), threading.Event()

            def hold_answer(post: Any, forward: Callable[[], int], count: int = killed_at,
                            banked: threading.Event = has_banked,
                            dead: threading.Event = is_dead) -> int:
                status = forward()
                if len(self.proxy.arrivals) >= count:
                    banked.set()
                    dead.wait()
                return status

            self.proxy.fault = hold_answer
            if killed_at == 200:
                self.proxy.open()
            eventually(has_banked.is_set)
            server.stop(signal.SIGKILL)
            is_dead.set()
            self.proxy.fault = lambda post, forward: 503
            server = self.start_server()
        self.proxy.fault = lambda post, forward: forward()
        self.expect_all_banked_once(server)
        self.assertGreater(max(Counter(post["id"] for post in self.proxy.arrivals).values()), 1)

    def test_report_that_is_refused_is_set_aside_and_holds_up_no_other(self) -> None:
        self.proxy.open()
        server = self.start_server()
        self.play(server, bad=7)
        eventually(lambda: server.metric("reports_delivered_total") == REPORTS - ROOMS)
        self.assertEqual(server.metric("reports_refused_total"), ROOMS)
        self.expect_all_banked_once(server, GOLD - 7 * ROOMS)
        self.assertEqual(sum(post["type"] == "report" for post in self.proxy.arrivals), REPORTS)
        refused = [json.loads(file.read_text()) for file in (self.results / "refused").iterdir()]
        self.assertEqual([post["number"] for post in refused], [7] * ROOMS)

    def test_room_whose_report_keeps_failing_holds_up_no_other_room(self) -> None:
        self.proxy.fault = lambda post, forward: 500 if post["room"] == "room-1" else forward()
        self.proxy.open()
        server = self.start_server()
        self.play(server, rooms=3, reports=5)
        eventually(lambda: server.metric("reports_delivered_total") == 10)
        self.assertEqual(server.metric("reports_waiting"), 5)

    def test_drain_waits_for_the_last_report_and_the_result(self) -> None:
        server = self.start_server()
        self.play(server, rooms=1, reports=1, parting=50)
        server.process.send_signal(signal.SIGTERM)
        call(server.address, "DELETE", "/v1/rooms/room-1")
        eventually(lambda: server.metric("rooms") == 0 and server.metric("reports_waiting") == 3)
        failures = server.metric("report_failures_total")
        eventually(lambda: server.metric("report_failures_total") > failures + 1)
        self.proxy.open()
        self.assertEqual(server.process.wait(100), 0)
        self.assertEqual([post["type"] for post in self.proxy.arrivals],
                         ["report", "report", "result"])
        self.assertEqual(self.proxy.arrivals[2]["reports"], 2)
        self.assertEqual(self.gold(), 51)

    def test_drain_closes_rooms_in_time_for_a_slow_backend(self) -> None:
        def dawdle(post: Any, forward: Callable[[], int]) -> int:
            time.sleep(1.5)
            return forward()

        self.proxy.fault = dawdle
        self.proxy.open()
        server = self.start_server("--drain-timeout", "16")
        self.play(server, rooms=1, reports=1, parting=50)
        self.assertEqual(server.stop(signal.SIGTERM), 0)
        self.assertEqual(list((self.results / "outbox").iterdir()), [])
        self.assertEqual(self.gold(), 51)

    def test_refused_report_that_is_moved_back_is_sent_again(self) -> None:
        self.proxy.fault = lambda post, forward: 400
        self.proxy.open()
        server = self.start_server()
        self.play(server, rooms=1, reports=1)
        eventually(lambda: server.metric("reports_refused_total") == 1)
        self.proxy.fault = lambda post, forward: forward()
        for file in (self.results / "refused").iterdir():
            file.rename(self.results / "outbox" / file.name)
        eventually(lambda: self.gold() == 1)

    def test_outage_pauses_all_rooms_together_for_as_long_as_the_backend_asks(self) -> None:
        (self.results / "outbox").mkdir(parents=True)
        for room in range(1000):
            (self.results / f"outbox/{room:016}-{room:08x}-id.json").write_text("{}")
        self.proxy.fault = lambda post, forward: 429
        self.proxy.open()
        server = self.start_server()
        eventually(lambda: server.metric("report_failures_total") >= 16)
        ticks = server.metric("ticks_total")
        eventually(lambda: server.metric("ticks_total") > ticks + 240)
        self.assertLess(len(self.proxy.arrivals), 32)

    def test_drain_that_times_out_leaves_them_for_the_next_start(self) -> None:
        server = self.start_server("--drain-timeout", "0")
        self.play(server, rooms=1, reports=1, parting=50)
        self.assertEqual(server.stop(signal.SIGTERM), 0)
        self.assertIn("3 reports and results stay in", server.log.read_text())
        self.proxy.open()
        server = self.start_server()
        eventually(lambda: server.metric("reports_delivered_total") == 3)
        self.assertEqual(self.gold(), 51)

    def test_wrong_key_is_noticed_by_the_backend_and_loses_nothing(self) -> None:
        self.proxy.open()
        server = self.start_server()
        self.proxy.fault = lambda post, forward: 503
        self.play(server, rooms=1, reports=1)
        server.stop()
        self.proxy.fault = lambda post, forward: forward()
        (self.folder / "api.key").write_text("another")
        server = self.start_server()
        eventually(lambda: "HTTP 401" in server.log.read_text())
        self.assertEqual((server.metric("reports_waiting"), self.gold()), (1, 0))

    def test_https_needs_a_certificate_that_is_trusted(self) -> None:
        certificate, key = self.folder / "ca.pem", self.folder / "key.pem"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes",
                        "-subj", "/CN=a", "-addext", "subjectAltName=IP:127.0.0.1",
                        "-out", certificate, "-keyout", key], check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(certificate, key)
        self.proxy.open(tls)
        server = self.start_server(scheme="https")
        self.play(server, rooms=1, reports=2)
        eventually(lambda: "certificate" in server.log.read_text())
        server.stop()
        self.assertEqual(self.proxy.arrivals, [])
        server = self.start_server("--report-ca-file", certificate, scheme="https")
        eventually(lambda: server.metric("reports_delivered_total") == 2)
        self.assertEqual(self.gold(), 3)


if __name__ == "__main__":
    unittest.main()
