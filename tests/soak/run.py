"""Plays on a server on loopback for a long time, and checks that nothing in it grows.

200 bots come, leave and vanish on lossy links, while the server is scraped and its games are
reloaded. With --faults it is flooded, suspended and throttled instead, and its log is stalled.
The exit code is 1 if any check is missed.
"""

import argparse
import signal
import sys
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from soak import checks, churn, faults, floods  # noqa: E402
from programs import InvalidRun  # noqa: E402


def minutes(text: str) -> float:
    value = float(text)
    if not 0.5 <= value <= 24 * 60:
        raise argparse.ArgumentTypeError("use a number from 0.5 to 1440")
    return value


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev soak", description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--minutes", type=minutes, default=20.0, help="how long; 20 by default")
    choice.add_argument("--faults", action="store_true",
                        help="send three floods of 50,000 datagrams a second, for 10 seconds each, "
                             "and then cause the other faults; it takes under two minutes")
    options = parser.parse_args()

    # As an exception, so that the programs are stopped too.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if options.faults:
            results = [check for flood in floods.run() for check in checks.of_flood(flood)]
            results += faults.run()
        else:
            results = checks.of_soak(churn.run(options.minutes * 60))
    except (InvalidRun, OSError) as failure:
        print(f"soak: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("soak: stopped before the end", file=sys.stderr)
        return 1
    print(checks.table(results))
    return 0 if all(check.holds for check in results) else 1


if __name__ == "__main__":
    sys.exit(main())
