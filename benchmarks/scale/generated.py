"""Workspaces of simulated concrete records: 25 columns, in US units."""

from pathlib import Path

import numpy as np
import yaml

import pozzolan
from ingest.simulated import draw_records
from schemas.units import conversion

RENAMED = {
    "compressive_strength_mpa": ("strength (psi)", "MPa", "psi"),
    "curing_temperature_c": ("curing (F)", "°C", "°F"),
    "slump_mm": ("slump (in)", "mm", "in"),
}


def generated_workspace(path: Path, rows: int, sources: int = 1) -> Path:
    table = draw_records("concrete", rows, seed=rows).assign(
        metakaolin_kg_m3=0.0,
        other_binder_kg_m3=0.0,
        recycled_aggregate_kg_m3=0.0,
        cement_type="CEM I 42.5",
        curing_humidity_pct=95.0,
        citation="simulated",
    )
    table["specimen_height_mm"] = table["specimen_size_mm"] * np.where(
        table["specimen_shape"] == "cube", 1, 2
    )
    assert table.shape[1] == 25
    amounts = {
        f: (f.replace("_kg_m3", " (lb/yd3)"), "kg/m³", "lb/yd³") for f in table if f.endswith("_kg_m3")
    }
    headers = {field: field for field in table}
    for field, (header, metric, customary) in (amounts | RENAMED).items():
        scale, offset = conversion(metric, customary)
        table[field], headers[field] = (table[field] * scale + offset).round(2), header
    table = table.rename(columns=headers)
    folder = pozzolan.init(path).folder.sources
    for number, part in enumerate(np.array_split(np.arange(rows), sources)):
        table.iloc[part].to_csv(folder / f"sheet_{number}.csv", index=False)
        mapping = {"family": "concrete", "file": f"sheet_{number}.csv", "simulated": True, "columns": headers}
        (folder / f"sheet_{number}.yml").write_text(yaml.safe_dump(mapping), encoding="utf-8")
    return path
