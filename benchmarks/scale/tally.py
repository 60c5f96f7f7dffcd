"""Where the parts of the scale benchmark note what they measure."""

import sys
from dataclasses import asdict, dataclass, field

import pandas as pd

from benchmarks.scale.commands import Cost


@dataclass
class Tally:
    times: list[dict] = field(default_factory=list)
    ratios: list[dict] = field(default_factory=list)

    def time(self, data: str, what: str, cost: Cost) -> Cost:
        self.times.append({"data": data, "what": what, **asdict(cost)})
        print(f"{data}, {what}: {cost}", file=sys.stderr, flush=True)
        return cost

    def ratio(self, what: str, measured: float, target: float) -> None:
        self.ratios.append({"ratio": what, "measured": measured, "target": target})

    def by_data(self, measure: str) -> pd.DataFrame:
        table = pd.DataFrame(self.times).pivot_table(measure, "what", "data", sort=False)
        return table.reset_index()
