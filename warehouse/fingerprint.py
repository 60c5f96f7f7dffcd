"""Short hashes that tell whether work must be done again."""

import hashlib
from functools import cache
from pathlib import Path

from duckdb import DuckDBPyConnection

from schemas.checksums import file_sha256
from schemas.family import Family

INSTALLED = Path(__file__).resolve().parents[1]


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def of_files(*paths: Path) -> str:
    """Files and whole folders, by name and content. A path that is absent counts as empty."""
    digests = []
    for path in paths:
        for file in [path] if path.is_file() else sorted(path.rglob("*")):
            if file.is_file() and "__pycache__" not in file.parts:
                digests.append((file.relative_to(path).as_posix(), file_sha256(file)))
    return fingerprint(digests)


@cache
def of_code(*packages: str) -> str:
    """Pozzolan's own code, since an install from git changes it without changing the version."""
    return of_files(*(INSTALLED / package for package in ("schemas", *packages)))


def of_records(db: DuckDBPyConnection, family: Family) -> str:
    """What a model can learn from, whatever the row order. Cost and carbon are no part of it."""
    names = (
        "record_id",
        "simulated",
        "mix_group",
        "trainable",
        "copied_targets",
        *(field.name for field in family.reported),
    )
    columns = ", ".join(f'"{name}"' for name in names if name in db.table(family.name).columns)
    return fingerprint(db.sql(f"select count(*), sum(hash({columns})) from {family.name}").fetchall())
