"""One small made-up workspace, built by dbt once, with a case for each rule."""

import shutil
from dataclasses import dataclass

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from ml.row_sql import run_row_sql
from schemas.raw import Reading
from schemas.units import conversion
from warehouse import dbt, raw
from warehouse.compiled import feature_sql, footprint_sql
from warehouse.factors import load_curation
from warehouse.folder import Folder

OWN_FIELDS = """\
format_version: 1
fields:
  - {name: order, families: [concrete], description: "It's {{ text }}"}
  - {name: diffusion_m2_s, families: [concrete], role: target, bounds: [0, 1.0e-9]}
"""
OVERRULES = """\
source,flag,mix,result,reason
odd,duplicate,'-kept,,a true replicate
odd,interpolated,,50.25,cast and crushed
odd,outlier,nothing,,matches no row
"""
US_UNITS = {"cement_kg_m3": "lb/yd³", "water_kg_m3": "lb/yd³", "compressive_strength_mpa": "psi"}


def mix(name, cement, strength, **more):
    amounts = {"water_kg_m3": 180.0, "fine_aggregate_kg_m3": 750.0, "coarse_aggregate_kg_m3": 1050.0}
    test = {"mix": name, "study": name, "age_days": 28.0, "compressive_strength_mpa": strength}
    return amounts | {"cement_kg_m3": cement} | test | more


def concrete_sources():
    random = np.random.default_rng(0)
    details = {"air_pct": 1.0, "curing_humidity_pct": 95.0}
    lab = pd.DataFrame(
        mix(f"L{i}", 300.3 + 9 * i, scatter * (30 + i) * gain, age_days=age, study="lab", **details)
        for i in range(12)
        for (age, gain), scatter in zip([(7.0, 0.7), (28.0, 1)], random.lognormal(0, 0.05, 2), strict=True)
    )
    paper = lab[lab.age_days == 28].drop(columns=list(details)).assign(study="paper", mix=None)
    for field, unit in US_UNITS.items():
        paper[field] = (paper[field] / conversion(unit, "MPa" if unit == "psi" else "kg/m³")[0]).round()
    paper["slump_mm"] = [100.0] + [None] * 11
    odd = [
        *(mix("twice", 420, 51.3) for _ in range(2)),
        *(mix("-kept", 430, 52.7) for _ in range(2)),
        mix("name 1", 440, 53.1, study="names"),
        mix("name 2", 440, 56.4, study="names"),
        *(mix(f"line {i}", 450 + 5 * i, 48.65 + 0.4 * i, study="line") for i in range(7)),
        mix("falls", 250, 30.2, age_days=7.0),
        mix("falls", 250, 13.1),
        *(mix(f"peer {i}", 200 + 6 * i, 20 + i * i % 5, study="peers") for i in range(8)),
        mix("weak", 260, 3.3, study="peers", water_kg_m3=200.0),
        mix("kgf", 266, 224.0, study="peers"),
        mix(
            "pounds", 590, 41.9, water_kg_m3=303.0, fine_aggregate_kg_m3=1264.0, coarse_aggregate_kg_m3=1770.0
        ),
        mix("newtons", 275, None, break_load_kn=19000.0, specimen_shape="cube", specimen_size_mm=100.0),
        mix("fahrenheit", 282, 33.3, curing_temperature_c=73.0),
        mix("shares", None, 34.4, cement_pct=60.0, slag_pct=30.0),
        mix("own", 290, 35.5, order=1.0, diffusion_m2_s=3e-12),
        mix("own", 290, 37.5, order=2.0),
        {"mix": "empty"},
    ]
    # Each report differs a little from the last, so the first and third are alike only through the second.
    chain = {f"chain {i}": pd.DataFrame([mix("chain", 520 + 5 * i, 66.61)]) for i in range(3)}
    replicates = [mix("replicates", 600, strength) for strength in (61.5, 61.5, 63.0)]
    pasted = [mix("pasted", 620, strength) for strength in (64.5, 65.0, 66.5) * 2]
    sweep = [
        mix(f"sweep {i}", 640 + 5 * i, round(random.normal(70 + i, 0.5), 1), study="sweep") for i in range(9)
    ]
    rounded = [
        mix("rounded", cement + gap, strength + 9 * gap, age_days=7.0 + gap)
        for cement, strength in ((700.6, 71.0), (720.9, 80.0))
        for gap in (0, 0.6)
    ]
    # Two years of one product: batched weights vary, and results in tens of psi often tie.
    logs = {
        f"log {year}": pd.DataFrame(
            mix("log", 780.0 + random.integers(3), round(random.normal(9000, 300), -1) / 145.04)
            for _ in range(60)
        )
        for year in (1, 2)
    }
    return {
        "designed": pd.DataFrame([*replicates, *pasted, *sweep, *rounded]),
        **logs,
        "lab": lab,
        "it's {{ a }} paper": paper,
        "odd": pd.DataFrame(odd),
        "made up": lab.head(2),
        **chain,
    }


def reading(name, rows):
    units = US_UNITS if "paper" in name else {}
    tables = {
        "sources": pa.table({"simulated": [name == "made up"], "records": [len(rows)]}),
        "source_units": pa.table({"field": list(units), "unit": list(units.values())}),
    }
    records = pa.Table.from_pandas(rows.assign(record=range(len(rows))), preserve_index=False)
    return Reading(name, records, tables)


def build(path):
    folder = Folder.create(path)
    folder.settings_file.write_text(OWN_FIELDS, encoding="utf-8")
    (folder.sources / "overrules.csv").write_text(OVERRULES, encoding="utf-8")
    factors = pd.read_csv(folder.factors, index_col="material")
    factors.loc["metakaolin", "price"] = factors.loc["silica_fume", "density_g_cm3"] = None
    factors.to_csv(folder.factors)
    folder, sources = Folder.open(path), concrete_sources()
    folder.build.mkdir(exist_ok=True)
    with duckdb.connect(folder.private) as db:
        raw.prepare(db, folder.families.values())
        raw.write_registry(db, folder.families.values())
        load_curation(db, folder)
        readings = [reading(name, rows) for name, rows in sources.items()]
        raw.replace_sources(db, folder.family("concrete"), readings, dict.fromkeys(sources, ""))
    finished = dbt.Dbt(folder).invoke("build")
    assert finished.returncode == 0, finished.stdout
    (path / "dbt.txt").write_text(finished.stdout, encoding="utf-8")


@dataclass
class Built:
    folder: Folder
    db: duckdb.DuckDBPyConnection

    def rows(self, sql, *parameters):
        return self.db.execute(sql, parameters).fetchall()

    def features(self, family, rows):
        fields = self.folder.family(family).reported
        return run_row_sql(feature_sql(self.db, family), fields, pd.DataFrame(rows))

    def costed(self, family, rows, sql=None):
        features, fields = self.features(family, rows), self.folder.family(family).fields
        return features.join(run_row_sql(sql or footprint_sql(self.db, family), fields, features))

    def rebuild(self, db, family):
        """Run the family's two tables as dbt compiled them, which saves starting dbt again."""
        for schema, table in (("intermediate", f"int_{family}_flags"), ("main", family)):
            [model] = (self.folder.build / "dbt" / "compiled").rglob(f"{table}.sql")
            db.execute(f"create or replace table {schema}.{table} as {model.read_text(encoding='utf-8')}")

    def one(self, family, **row):
        return self.costed(family, [row]).iloc[0]


@pytest.fixture(scope="session")
def built(built_once):
    folder = Folder.open(built_once("harmonising", build))
    with duckdb.connect() as db:
        db.execute(f"attach '{folder.private}' as another_name (read_only); use another_name")
        yield Built(folder, db)


@pytest.fixture
def scratch_db(built, tmp_path):
    with duckdb.connect(shutil.copy(built.folder.private, tmp_path)) as db:
        yield db
