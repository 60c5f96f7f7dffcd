"""factors.csv: the price, carbon and density of every ingredient."""

from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from schemas.errors import did_you_mean
from warehouse.edited_csv import Line, as_name, read_lines
from warehouse.overrules import load_overrules, overrules_file

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

    from warehouse.folder import Folder

DEFAULT_FACTORS = Path(__file__).with_name("default_factors.csv")
NUMBERS = ("price", "co2_kg", "density_g_cm3")
SOURCES = ("price_source", "co2_source", "density_source")
KILOGRAMS = {"kg": 1.0, "t": 1000.0, "tonne": 1000.0}
DENSITIES_G_CM3 = (0.1, 25.0)


@dataclass(frozen=True)
class Factor:
    """Price and carbon of one `per`: a kilogram, or for heat curing a m³ for a day and a degree."""

    material: str
    per: str
    price: float | None
    co2_kg: float | None
    density_g_cm3: float | None
    price_source: str
    co2_source: str
    density_source: str


def write_default_factors(path: Path) -> None:
    path.write_bytes(DEFAULT_FACTORS.read_bytes())


def read_factors(path: Path) -> list[Factor]:
    """The file's factors. A material that it leaves out, or a blank cell, is unknown and never zero."""
    factors: dict[str, Factor] = {}
    for line in _lines(path):
        factor = _factor(line)
        if factor.material in factors:
            raise line.error(f"{factor.material} is listed twice. Keep one line.")
        factors[factor.material] = factor
    return list(factors.values())


def workspace_factors(folder: "Folder") -> list[Factor]:
    """A workspace without factors.csv gets the defaults."""
    return read_factors(folder.factors if folder.factors.exists() else DEFAULT_FACTORS)


def curation_files(folder: "Folder") -> tuple[Path, Path]:
    """The files that `load_curation` reads. Either may be absent."""
    return folder.factors, overrules_file(folder)


def load_curation(db: "DuckDBPyConnection", folder: "Folder") -> None:
    """Load `raw.factors` and `raw.overrules`."""
    factors = workspace_factors(folder)
    columns = {name: "double" if name in NUMBERS else "varchar" for name in Factor.__annotations__}
    db.execute("create schema if not exists raw")
    load_overrules(db, folder)
    row_type = ", ".join(f"{name} {sql_type}" for name, sql_type in columns.items())
    db.execute(
        f"create or replace table raw.factors as select unnest(?::struct({row_type})[], recursive := true)",
        [[asdict(factor) for factor in factors]],
    )


def _lines(path: Path) -> list[Line]:
    return read_lines(path, required=("material", "per", *NUMBERS), optional=SOURCES, numeric=NUMBERS)


@cache
def _default_bases() -> dict[str, str]:
    return {line.cells["material"]: line.cells["per"] for line in _lines(DEFAULT_FACTORS)}


def _factor(line: Line) -> Factor:
    bases = _default_bases()
    material, per = as_name(line.cells["material"]), line.cells["per"]
    if material not in bases:
        hint = did_you_mean(material, bases, f"Choose from {', '.join(bases)}.")
        raise line.error(f"{line.cells['material']!r} is not a material. {hint}")
    allowed = KILOGRAMS if bases[material] == "kg" else {bases[material].lower(): 1.0}
    if per.lower() not in allowed:
        raise line.error(f"{material} cannot be given per {per!r}. Write {' or '.join(allowed)} under `per`.")
    price, carbon, density = (line.value(column) for column in NUMBERS)
    if density is not None and not DENSITIES_G_CM3[0] <= density <= DENSITIES_G_CM3[1]:
        raise line.error(f"{material} has a density of {density:g}. Give it in g/cm³: water is 1.")
    price, carbon = (None if value is None else value / allowed[per.lower()] for value in (price, carbon))
    return Factor(material, bases[material], price, carbon, density, *(line.cells[name] for name in SOURCES))
