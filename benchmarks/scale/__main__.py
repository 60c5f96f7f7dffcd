"""python -m benchmarks.scale [PART...]: demo, catalogue, tables, sources, models; by default all."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks.scale.parts import PARTS
from benchmarks.scale.tally import Tally
from benchmarks.timing import finish, print_table

tally = Tally()
print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in sys.argv[1:] or PARTS:
    with tempfile.TemporaryDirectory() as scratch:
        PARTS[name](Path(scratch), tally)
for measure in ("seconds", "cores", "gigabytes"):
    print_table(measure.capitalize(), tally.by_data(measure), digits=2)
print_table("Ratios", tally.ratios)
finish({f"{row['ratio']} at most {row['target']}": row["measured"] <= row["target"] for row in tally.ratios})
