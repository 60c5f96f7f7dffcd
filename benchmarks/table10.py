"""The geopolymer paper's Table 10 on its own rows, and the same protocol on new mixes and new studies."""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks.timing import finish, print_table, timed
from benchmarks.xie import FEATURES, TARGET, read_xie
from ml.papers.candidates import BASELINE, CHOSEN
from ml.papers.checkpoints import Checkpoints
from ml.papers.comparison import compare
from ml.papers.protocol import Protocol, load_protocol
from ml.papers.samples import LABELS, Samples
from ml.papers.score_tables import score_tables
from ml.papers.splits import FINAL, RANDOM_ROWS, make_splits

PAPERS_FIVE = [
    "naoh_molarity_mol_l",
    "naoh_solids_kg_m3",
    "slag_kg_m3",
    "initial_curing_temperature_c",
    "coarse_aggregate_kg_m3",
]
# Held-out R² and RMSE, from Table 10 of "Interpretable Machine Learning for Compressive Strength Prediction
# of Fly Ash-Based Geopolymer Concrete".
PUBLISHED = {
    "catboost": (0.9237, 2.995),
    "xgboost": (0.9167, 3.1488),
    "gradient_boosting": (0.9054, 3.3722),
    "extra_trees": (0.8894, 3.6799),
    "lightgbm": (0.8776, 3.8502),
    "random_forest": (0.8716, 3.9903),
    "svr": (0.8513, 4.2611),
    "mlp": (0.8064, 4.8227),
    "decision_tree": (0.7752, 5.1786),
    "k_neighbors": (0.7142, 5.9684),
    "lasso": (0.6156, 6.8971),
    "elastic_net": (0.6154, 6.8994),
    "ridge": (0.6154, 6.8981),
    "linear": (0.6153, 6.8976),
}
FEW_LEARNERS = ["catboost", "xgboost", "svr", "gaussian_process"]  # for the run that the paper does not make


def run(features: list[str], protocol: Protocol, folder: Path) -> pd.DataFrame:
    rows = read_xie()
    samples = Samples(rows[features].astype(float), rows[TARGET].to_numpy(), rows[LABELS])
    splits = [split for split in make_splits(samples, protocol, seed=0) if split.kind != FINAL]
    outcomes = compare(splits, protocol, Checkpoints(folder, partial(print, file=sys.stderr)))
    return score_tables(outcomes)["protocol_scores"]


def main(trials: int, folder: Path) -> None:
    packaged = load_protocol("geopolymer")
    packaged = packaged.model_copy(update={"search": packaged.search.model_copy(update={"trials": trials})})
    unselected = {"selection": None, "feature_sets": ["all"]}
    runs = {
        "the paper's five": (PAPERS_FIVE, unselected),
        "all 19": (FEATURES, unselected | {"learners": FEW_LEARNERS}),
    }
    with timed() as timing:
        found = {
            name: run(x, packaged.model_copy(update=changes), folder) for name, (x, changes) in runs.items()
        }
    scores = pd.concat(found, names=["inputs"]).reset_index("inputs")

    five = scores[(scores["inputs"] == "the paper's five") & (scores["split"] == RANDOM_ROWS)]
    published = pd.DataFrame(PUBLISHED, index=["paper r2", "paper rmse"]).T
    table = five[["learner", "r2", "rmse", "mae", "cv_r2", "cv_rmse"]].join(published, on="learner")
    print_table(f"The paper's five features: means of 30 random 80/20 splits, up to {trials} trials", table)
    baseline = (scores["learner"] == BASELINE) & (scores["inputs"] == "all 19")
    headline = scores[(scores["learner"] == CHOSEN) | baseline].sort_values("split", kind="stable")
    print_table("By kind of split", headline[["split", "inputs", "learner", "r2", "rmse", "rmse_sd"]])
    print(f"\n{timing.wall:.0f} s by the clock, {timing.cpu:.0f} s of CPU time")

    chosen = headline[(headline["learner"] == CHOSEN) & (headline["split"] == RANDOM_ROWS)]
    rmse = chosen.set_index("inputs")["rmse"]
    limits = {"all 19": 2.0, "the paper's five": 2.4}
    finish(
        {
            f"{name}: RMSE {rmse[name]:.3f}, at most {limit}": rmse[name] <= limit
            for name, limit in limits.items()
        }
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=10, help="per learner and split; the paper has 50")
    parser.add_argument("--checkpoints", type=Path, help="a folder that lets the run resume")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments.trials, arguments.checkpoints or Path(scratch))
