import duckdb
import pandas as pd
import pytest

from schemas.families import FAMILIES
from warehouse.records import modelled_records

CONCRETE = FAMILIES["concrete"]


@pytest.fixture
def rows():
    """A production log of 40 mixes with a few slumps, a small paper, and flagged copies of the log."""
    log = pd.DataFrame({"study": "log", "mix_group": [*range(40)] * 25, "trainable": True})
    paper = pd.DataFrame({"study": "paper", "mix_group": [*range(100, 105)] * 2, "trainable": True})
    every = pd.concat([log, paper, log.assign(trainable=False)], ignore_index=True)
    return every.assign(
        source="lab",
        record=every.index,
        record_id="lab:" + every.index.astype(str),
        simulated=False,
        compressive_strength_mpa=40.0,
        slump_mm=pd.Series(100.0, range(7)),
    )


def sample(rows, **options):
    with duckdb.connect() as db:
        db.execute("create schema raw; create table raw.sources (family text, source text, credit text)")
        db.from_df(rows).create("concrete")
        return modelled_records(db, CONCRETE, **options)


def test_a_sample_keeps_small_studies_rare_targets_and_every_mix(rows):
    kept = sample(rows, most=60)
    assert len(kept) == 60 and kept["trainable"].all()
    assert (kept["study"] == "paper").sum() == 10
    assert kept["slump_mm"].count() == 7
    assert kept["mix_group"].nunique() == 45


def test_the_sample_depends_neither_on_the_order_of_rows_nor_on_flagged_ones(rows):
    both = sample(rows.sample(frac=1, random_state=0), most=60, flagged_too=True)
    assert both.loc[both["trainable"], "record"].tolist() == sample(rows, most=60)["record"].tolist()
    assert not both["trainable"].all()


def test_a_table_within_the_limit_is_used_whole(rows):
    assert len(sample(rows)) == len(sample(rows, most=1010)) == 1010
