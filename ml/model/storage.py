"""A model on disk: JSON, SQL, Parquet and plain numbers, none of which runs code when read."""

import hashlib
import io
import json
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd
from pydantic import TypeAdapter

from ml.model.domain import Domain
from ml.model.factor import Factor
from ml.model.predictor import Predictor
from ml.model.property_model import PropertyModel
from schemas.errors import PozzolanError
from schemas.family import Family

FORMAT_VERSION = 1
FILES = {"model.json", "features.sql", "card.json", "rows.parquet", "factor.bin"}


@dataclass(frozen=True)
class _State:
    family: Family
    target: str
    predictor: Predictor
    tested: Domain
    band_shapes: tuple[tuple[int, ...], ...] = ()  # of factor.bin; without it the factor is worked out again


_STATE = TypeAdapter(_State)


def save(model: PropertyModel, folder: Path) -> None:
    factor = model.predictor.process.factor
    shapes = tuple(band.shape for band in factor.bands)
    state = _STATE.dump_python(_State(model.family, model.target, model.predictor, model.tested, shapes))
    contents = {
        "model.json": json.dumps(state).encode(),
        "features.sql": model.feature_sql.encode(),
        "card.json": json.dumps(model.card, indent=2, ensure_ascii=False).encode(),
        "rows.parquet": model.rows.to_parquet(),
        "factor.bin": factor.to_bytes(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}
    manifest = {"format_version": FORMAT_VERSION, "sha256": checksums}
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2), encoding="utf-8")


def load(folder: str | Path) -> PropertyModel:
    try:
        contents = _verified_contents(Path(folder))
        state = _STATE.validate_json(contents["model.json"])
        rows = partial(pd.read_parquet, io.BytesIO(contents["rows.parquet"]))
        sql, card = contents["features.sql"].decode(), json.loads(contents["card.json"])
        if state.band_shapes:
            state.predictor.process.knowing(Factor.from_bytes(contents["factor.bin"], state.band_shapes))
    except (OSError, ValueError, KeyError, TypeError) as error:
        cause = str(error).partition("\n")[0]
        raise PozzolanError(
            f"The model in {folder} cannot be loaded ({cause}). Retrain it with `pozzolan run`."
        ) from None
    return PropertyModel(state.family, state.target, sql, state.predictor, state.tested, card, rows)


def _verified_contents(folder: Path) -> dict[str, bytes]:
    """Checksums come first: a damaged number would otherwise load, and predict wrongly."""
    manifest = json.loads((folder / "manifest.json").read_bytes())
    if manifest["format_version"] != FORMAT_VERSION:
        raise ValueError("another version of Pozzolan wrote it")
    contents = {}
    for name in manifest["sha256"].keys() & FILES:
        contents[name] = (folder / name).read_bytes()
        if hashlib.sha256(contents[name]).hexdigest() != manifest["sha256"][name]:
            raise ValueError(f"{name} is damaged")
    return contents
