"""The long run and the faults. They start the server with the benchmarks' `programs`."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "bench"))
