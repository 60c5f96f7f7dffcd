"""What a run leaves behind, in a few lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from warehouse.folder import Folder
from warehouse.reading import read_published

HEADER = ("family", "data", "records", "target", "new-mix RMSE", "new-study RMSE", "designs")


@dataclass(frozen=True)
class RunSummary:
    rebuilt: tuple[str, ...]  # the families that were out of date
    rows: list[tuple[Any, ...]]  # under HEADER
    left_out: list[str]  # sources, rows and targets, each with its reason


def summarise(folder: Folder, rebuilt: Sequence[str]) -> RunSummary:
    with read_published(folder) as db:
        sources = db.sql("""
            select family, case when bool_and(simulated) then 'simulated' when bool_or(simulated)
                then 'measured (simulated rows unused)' else 'measured' end, sum(records)::bigint
            from raw.sources where records > 0 group by family order by family
        """).fetchall()
        rows = [(*source, *model) for source in sources for model in _models(db, source[0])]
        return RunSummary(tuple(rebuilt), rows, _left_out(db, [source[0] for source in sources]))


def _models(db: DuckDBPyConnection, family: str) -> list[tuple[Any, ...]]:
    targets = db.execute("select target from models where family = ? order by 1", [family]).fetchall()
    if not targets:
        return [(None,) * 4]
    scores = "select target, split, rmse from model_scores where family = ? and model = 'default'"
    rmse = {(target, split): value for target, split, value in db.execute(scores, [family]).fetchall()}
    ((designs,),) = db.execute("select count(*) from designs where family = ?", [family]).fetchall()
    return [
        (
            target,
            rmse.get((target, "new mix")),
            rmse.get((target, "new study")),
            None if position else designs,
        )
        for position, (target,) in enumerate(targets)
    ]


def _left_out(db: DuckDBPyConnection, families: Sequence[str]) -> list[str]:
    lines = db.execute(
        """
        select format('Source {} was left out: {}', source, error) from raw.sources where error is not null
        union all
        select 'Rows in quarantine: ' || sum(rows_quarantined) || '. See: pozzolan sql "from quarantine"'
        from raw.sources having sum(rows_quarantined) > 0
        union all
        (select distinct family || ', ' || stage || ': ' || note from run_notes
         where regexp_matches(note, '^(Skipped|Sampled):') and family in ?::varchar[] order by 1)
        union all
        select distinct family || ': the models are older than the data. `pozzolan run` retrains them.'
        from models where stale
        """,
        [list(families)],
    )
    return [line for (line,) in lines.fetchall()]
