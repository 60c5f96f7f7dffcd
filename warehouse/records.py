"""The rows of a family that models, explanations and designs rest on."""

import pandas as pd
from duckdb import DuckDBPyConnection

from schemas.family import Family

MOST_ROWS = 100_000


def modelled_records(
    db: DuckDBPyConnection, family: Family, flagged_too: bool = False, most: int = MOST_ROWS
) -> pd.DataFrame:
    """The trainable rows with their sources' credit, in a stable order; past `most`, a sample of them."""
    table = db.table(family.name)
    wanted = "trainable"
    if flagged_too:
        wanted = f"simulated = (select bool_or(simulated and trainable) from {family.name})"
    if len(table) > most:
        targets = [target for target in family.targets if target in table.columns]
        wanted = f"records.rowid in ({_sample(family.name, wanted, targets, most)})"
    return db.sql(f"""
        select records.*, sources.credit from {family.name} as records
        left join (select source, credit from raw.sources where family = '{family.name}') as sources
            using (source)
        where {wanted}
        order by source, record
    """).df()


def sampling_note(db: DuckDBPyConnection, family: Family) -> list[str]:
    count = len(db.table(family.name).filter("trainable"))
    return [f"Sampled: {MOST_ROWS:,} of the {count:,} trainable rows are used."] if count > MOST_ROWS else []


def _sample(table: str, wanted: str, targets: list[str], most: int) -> str:
    """Studies take turns, so small ones and rare targets stay whole. Each gives new mixes before repeats."""
    measured = "".join(f', "{target}" is null' for target in targets)
    return f"""
        with drawn as (
            select
                rowid as id, trainable, mix_group, hash(record_id) as luck, hash(study{measured}) as stratum
            from {table} where {wanted}
        ),
        repeats as (
            select *, row_number() over (partition by trainable, stratum, mix_group order by luck) as repeat
            from drawn
        ),
        turns as (
            select *, row_number() over (partition by trainable, stratum order by repeat, luck) as turn
            from repeats
        )
        select id from turns qualify row_number() over (partition by trainable order by turn, luck) <= {most}
    """
