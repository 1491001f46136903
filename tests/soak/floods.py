"""Floods a server's UDP port at the full rate while bots play on it."""

import base64
import itertools
import random
import socket
import time
from collections.abc import Callable, Iterator

from soak.backend import Backend, running_backend, snapshots_during
from soak.checks import FLOOD_RATE, Flood

SECONDS = 10
SOURCES = 16
REQUEST_BYTES = 1078


def request_with_new_token(backend: Backend) -> bytes:
    """A connection request is a 0, and the token without its time of minting and its last part."""
    token = base64.b64decode(backend.call("POST", "/v1/join", room="elsewhere")["token"])
    return (b"\0" + token[:21] + token[29:])[:REQUEST_BYTES]


def junk(_: Backend) -> list[bytes]:
    return [random.randbytes(random.randint(0, 1400)) for _ in range(1000)]


def forged_requests(backend: Backend) -> list[bytes]:
    """Their protocol and expiry are right, so the server has to try its key on each."""
    header = request_with_new_token(backend)[:30]
    return [header + random.randbytes(REQUEST_BYTES - len(header)) for _ in range(1000)]


def repeated_tokens(backend: Backend) -> list[bytes]:
    """As many as there are sources, so that each always comes from its first address."""
    return [request_with_new_token(backend) for _ in range(SOURCES)]


# Each flood's datagrams, and the reason for which the server should drop most of them.
KINDS: dict[str, tuple[Callable[[Backend], list[bytes]], str]] = {
    "junk": (junk, "malformed"),
    "forged requests": (forged_requests, "forged_token"),
    "repeated tokens": (repeated_tokens, "reused_token"),
}


def send(datagrams: list[bytes], port: int) -> float:
    """Returns the datagrams a second that it managed."""
    sources = [socket.socket(type=socket.SOCK_DGRAM) for _ in range(SOURCES)]
    for source in sources:
        source.connect(("127.0.0.1", port))
    pairs = zip(itertools.cycle(sources), itertools.cycle(datagrams))
    sent = 0
    began = time.monotonic()
    while (elapsed := time.monotonic() - began) < SECONDS:
        due = min(int(elapsed * FLOOD_RATE) - sent, FLOOD_RATE // 100)
        for source, datagram in itertools.islice(pairs, due):
            source.send(datagram)
        sent += due
        time.sleep(0.0005)
    for source in sources:
        source.close()
    return sent / elapsed


def measure(name: str, backend: Backend) -> Flood:
    make_datagrams, reason = KINDS[name]
    port = int(backend.server.overview()["workers"][0]["address"].rsplit(":")[-1])
    datagrams = make_datagrams(backend)
    rates = []
    play = snapshots_during(backend, lambda: rates.append(send(datagrams, port)))
    return Flood(name=name, rate=rates[0],
                 dropped_as_meant=play.rise(f'volley_udp_dropped_total{{reason="{reason}"}}'),
                 received=play.rise("volley_udp_received_datagrams_total"),
                 snapshots_due=play.due, snapshots_kept=play.kept,
                 overflows=play.rise('volley_udp_dropped_total{reason="receive_buffer_full"}'),
                 cores=play.rise("process_cpu_seconds_total") / SECONDS)


def run() -> Iterator[Flood]:
    for name in KINDS:
        with running_backend("skirmish") as backend:
            yield measure(name, backend)
