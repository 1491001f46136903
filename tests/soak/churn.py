"""The soak: parties of bots come and go, while the server is scraped and its games are reloaded."""

import itertools
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

from programs import BUILD
from soak.backend import Backend, running_backend, summary_of
from soak.checks import Sample, Soak

PARTIES = 10
BOTS_A_PARTY = 20
ROOMS_A_PARTY = 5  # Dungeon seats four.
GRACE_SECONDS = 2
# A vanished client's timeout, its grace and an unused token's room, with much to spare.
SECONDS_TO_EMPTY = 30
SECONDS_TO_GIVE_BACK_MEMORY = 2
# One with scripts and levels, one with every behaviour, and one with entities and paths.
GAMES = ("horde", "arsenal", "dungeon")


def copy_game(name: str, folder: Path) -> Path:
    """Copies a bundled game, with a name of its own and a short reconnect grace."""
    game = Path(shutil.copytree(BUILD.parent / "server/games" / name, folder / name))
    text = (game / "game.toml").read_text().replace(f'name = "{name}"', f'name = "soak-{name}"')
    (game / "game.toml").write_text(f"{text}\n[network]\nreconnect_grace = {GRACE_SECONDS}\n")
    return game


class Party:
    """One volley-client, in rooms that no other party has had."""

    def __init__(self, backend: Backend, number: int, seconds: float) -> None:
        self.ends_at = time.monotonic() + seconds
        self.vanishes = number % 3 == 0
        # The first and the last room are made by a join, and the others by the backend.
        room = f"party{number}"
        backend.call("POST", "/v1/rooms", name=f"{room}-2", game="soak-arsenal", wait_seconds=10)
        backend.call("POST", "/v1/rooms", name=f"{room}-3", settings={"first_wave": 5},
                     wait_seconds=10)
        backend.call("POST", "/v1/rooms", name=f"{room}-4", game="soak-dungeon", wait_seconds=10)
        backend.call("POST", "/v1/join", room=f"{room}-unused", profile={"bag": "x" * 30_000})
        self.room = f"{room}-1"
        self.bots = backend.start_bots(
            BOTS_A_PARTY, seconds + 60, "--room", room, "--rooms", str(ROOMS_A_PARTY), "--again",
            "--style", "hunt" if number % 4 == 0 else "wander",
            "--transport", "ws" if number % 5 < 2 else "udp",
            "--loss", "5", "--latency", "60", "--jitter", "20")

    def end(self, soak: Soak) -> None:
        if self.vanishes and self.bots.poll() is None:
            self.kill()
            soak.events["bots that vanished"] += BOTS_A_PARTY
        else:
            self.bots.terminate()
            soak.failures.update(summary_of(self.bots)["failures"])
            soak.events["bots that left"] += BOTS_A_PARTY

    def kill(self) -> None:
        self.bots.kill()
        self.bots.communicate()


class Restarts:
    """Arsenal has one level and no end, so only a reload sets a room's tick back."""

    def __init__(self) -> None:
        self.ticks: dict[str, int] = {}

    def count_new(self, backend: Backend) -> int:
        earlier = self.ticks
        self.ticks = {room["name"]: room["tick"] for room in backend.server.overview()["rooms"]
                      if room["game"] == "soak-arsenal"}
        return sum(tick < earlier.get(name, 0) for name, tick in self.ticks.items())


def play(backend: Backend, games: list[Path], seconds: float, soak: Soak) -> None:
    # Even a short run sees several generations.
    longest_stay = min(40, seconds / 3)
    reload_interval = round(min(60, seconds / 4))
    chance = random.Random(1)
    games_in_turn = itertools.cycle(games)
    restarts = Restarts()
    parties: list[Party] = []
    number = 0
    began = time.monotonic()
    try:
        while (now := time.monotonic()) < began + seconds:
            for party in [party for party in parties if party.ends_at <= now]:
                parties.remove(party)
                party.end(soak)
            while len(parties) < PARTIES:
                number += 1
                parties.append(Party(backend, number, chance.uniform(0.3, 1) * longest_stay))

            time.sleep(1 - (time.monotonic() - began) % 1)
            soak.samples.append(sample := Sample.of(backend.server.metrics()))
            backend.server.get(f"/v1/stats?focus={parties[0].room}")
            soak.events["matches restarted by a reload"] += restarts.count_new(backend)
            if len(soak.samples) % reload_interval == 0:
                with (next(games_in_turn) / "game.toml").open("a") as file:
                    file.write("# Changed.\n")
            if len(soak.samples) % 60 == 0:
                print(f"minute {len(soak.samples) // 60}: {sample.players:.0f} players, "
                      f"{sample.memory_mib:.1f} MiB, {sample.descriptors:.0f} descriptors, "
                      f"{sample.series} series", file=sys.stderr)
        while parties:
            parties.pop().end(soak)
    finally:
        for party in parties:
            party.kill()


def run(seconds: float) -> Soak:
    with tempfile.TemporaryDirectory() as folder:
        games = [copy_game(name, Path(folder)) for name in GAMES]
        with running_backend(games[0], "--offer-game", f"{games[1]},{games[2]}", "--watch",
                             "--workers", "2", "--web-port", "0") as backend:
            soak = Soak(bots=PARTIES * BOTS_A_PARTY, before=backend.server.metrics())
            play(backend, games, seconds, soak)
            backend.metrics_once("volley_rooms", 0, SECONDS_TO_EMPTY)
            time.sleep(SECONDS_TO_GIVE_BACK_MEMORY)
            soak.after = backend.server.metrics()
    return soak
