"""All twelve scenarios by our selector, against one scenario by the plain script, on the paper's table."""

import numpy as np
from pymoo.indicators.hv import HV
from sklearn.model_selection import KFold

from benchmarks.selection import plain
from benchmarks.timing import finish, print_table, timed
from benchmarks.xie import FEATURES, TARGET, read_xie
from ml.papers.collinearity import EXACT
from ml.papers.protocol import load_protocol
from ml.papers.selection.selector import NsgaSelector


def hypervolumes(*fronts: list[plain.Objectives]) -> list[float]:
    """Objectives are scaled to 0-1 over all the fronts, with the reference point at 1.1.

    VIF is taken on a log scale, or one collinear subset would squash all the others to nothing.
    """
    losses = [
        np.array([(np.log(min(v, EXACT)), -r2, rmse, r) for v, r2, rmse, r in front]) for front in fronts
    ]
    low, span = np.vstack(losses).min(0), np.ptp(np.vstack(losses), axis=0)
    return [HV(ref_point=np.full(4, 1.1))((loss - low) / span) for loss in losses]


def main() -> None:
    rows = read_xie()
    x, y = rows[FEATURES].astype(float), rows[TARGET].to_numpy()
    with timed() as plain_time:
        found, evaluated = plain.select(x.to_numpy(), y)
    plain_front = list(found.values())
    print(f"The plain script made {len(evaluated)} evaluations, {len(set(evaluated))} of them distinct.")

    settings = load_protocol("geopolymer").selection
    folds = list(KFold(5, shuffle=True, random_state=plain.SEED).split(x))
    with timed() as our_time:
        selector = NsgaSelector(settings, folds, random_state=plain.SEED).fit(x, y)
    masks = [np.bincount(subset, minlength=len(FEATURES)) for subset in selector.subsets_]
    our_front = [plain.objectives(x.to_numpy(), y, mask) for mask in masks]

    plain_volume, our_volume = hypervolumes(plain_front, our_front)
    sides = [
        ("plain", 1, plain_time, plain_front, plain_volume),
        ("ours", len(settings.scenarios), our_time, our_front, our_volume),
    ]
    print_table(
        "Feature selection: 274 rows, 19 features; both fronts scored by the plain script's forest",
        [
            {
                "side": side,
                "scenarios": n,
                "wall s": t.wall,
                "cpu s": t.cpu,
                "front": len(front),
                "hypervolume": v,
            }
            for side, n, t, front, v in sides
        ],
    )
    print_table("Features chosen by our scenarios", selector.tables_["selection_stability"])
    wall, cpu = plain_time.wall / our_time.wall, plain_time.cpu / our_time.cpu
    kept = our_volume / plain_volume
    finish(
        {
            f"20 times faster: {wall:.1f} by the clock, {cpu:.1f} in CPU time": wall >= 20,
            f"99% of the plain hypervolume: {kept:.2%}": kept >= 0.99,
        }
    )


if __name__ == "__main__":
    main()
