"""Casts needed to find one of the three lowest-carbon mixes that reach a strength.

BayBE needs an environment of its own (`pip install baybe`); name its Python with --baybe.
"""

import argparse
from collections.abc import Callable, Sequence

import numpy as np

from benchmarks.suggest import strategies as how
from benchmarks.suggest.cases import Case, load_case
from benchmarks.timing import finish, print_table, timed

MAIN = [("concrete", 28, 60), ("concrete", 28, 70), ("geopolymer", 28, 60), ("geopolymer", 28, 70)]
# Results at ages that played no part in choosing the constants; each limit is near the 85th percentile.
UNSEEN = [("concrete", 1, 30), ("concrete", 3, 45), ("concrete", 14, 58), ("geopolymer", 1, 44)]
Method = Callable[[Case], Sequence[int]]


def methods(seeds: range) -> dict[str, Method]:
    def replayed(choose: how.Choice, start: Callable[[Case, int], int]) -> Method:
        return lambda case: [how.replay(case, choose, start(case, seed), seed) for seed in seeds]

    return {
        "suggest": replayed(how.by_suggest, how.own_start),
        "suggest, first cast at random": replayed(how.by_suggest, how.random_start),
        "greedy": replayed(how.by_predicted_mean, how.own_start),
        "rising carbon": lambda case: [how.by_rising_carbon(case)],
        "random": lambda case: [how.at_random(case, seed) for seed in range(1000)],
    }


def compare(title: str, cases: list[Case], contenders: dict[str, Method]) -> dict[str, float]:
    table = []
    for name, method in contenders.items():
        with timed() as timing:
            casts = np.array([method(case) for case in cases])
        sums, runs = casts.sum(axis=0), casts.shape[1]
        table.append(
            {"method": name}
            | {case.name: mean for case, mean in zip(cases, casts.mean(axis=1), strict=True)}
            | {"sum": sums.mean(), "±": sums.std(ddof=1) / np.sqrt(runs) if runs > 1 else 0.0, "runs": runs}
            | {"stopped": 0 if name in ("random", "rising carbon") else int((casts == how.MOST_CASTS).sum())}
            | {"cpu s": timing.cpu, "wall s": timing.wall}
        )
    print_table(f"{title}: mean casts, with the standard error of the sum", table, digits=1)
    return {row["method"]: row["sum"] for row in table}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--baybe", metavar="PYTHON")
    parser.add_argument("--baybe-seeds", type=int, default=20)
    parser.add_argument("--more", action="store_true", help="also unseen cases, and carbon per yielded m³")
    options = parser.parse_args()
    contenders = methods(range(options.seeds))

    def baybe(case: Case) -> list[int]:
        firsts = [how.own_start(case, seed) for seed in range(options.baybe_seeds)]
        return how.with_baybe(case, firsts, options.baybe)

    peers = {"BayBE": baybe} if options.baybe else {}
    sums = compare("Carbon as published", [load_case(*case) for case in MAIN], contenders | peers)
    if options.more:
        del contenders["suggest, first cast at random"]
        compare("Carbon per yielded m³", [load_case(*case, as_published=False) for case in MAIN], contenders)
        compare("Unseen cases", [load_case(*case) for case in UNSEEN], contenders)
    targets = {
        "at most half the casts of rising carbon": sums["suggest"] <= sums["rising carbon"] / 2,
        "fewer casts than greedy": sums["suggest"] < sums["greedy"],
    }
    if options.baybe:
        targets["no more casts than BayBE"] = sums["suggest"] <= sums["BayBE"]
    else:
        print("\nBayBE was not run: name its Python with --baybe.")
    finish(targets)


if __name__ == "__main__":
    main()
