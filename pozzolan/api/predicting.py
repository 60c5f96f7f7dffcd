"""Predicting and explaining."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from pozzolan.api.base import Querying
from schemas.errors import PozzolanError
from warehouse.folder import Folder
from warehouse.reading import explained_errors, read_published

if TYPE_CHECKING:
    import pandas as pd

    from ml.examination import Examination
    from ml.model.property_model import PropertyModel

    # A file, a frame, one mix, or a list of mixes.
    Inputs: TypeAlias = str | Path | pd.DataFrame | Mapping[str, object] | Sequence[Mapping[str, object]]


class Predicting(Querying):
    def models(self, family: str) -> dict[str, PropertyModel]:
        """The family's trained models by target, the main one first."""
        from ml.threads import thread_map

        paths = self._published(family).models
        return dict(zip(paths, thread_map(_load, paths.values()), strict=True))

    def model(self, family: str, target: str | None = None) -> PropertyModel:
        """The model of one target; by default the family's main one."""
        paths = self._published(family).models
        if target is not None and target not in paths:
            self.folder.family(family).field(target)
            raise PozzolanError(f"{family} has no model of {target}. It has models of {', '.join(paths)}.")
        return _load(paths[target or next(iter(paths))])

    def predict(self, family: str, inputs: Inputs, level: float = 0.9) -> pd.DataFrame:
        """One row per input row, in order, with every target's prediction, interval and domain flag.

        `attrs["notes"]` holds what the user should be told about the whole table.
        """
        return self.examine(family, inputs, level).prediction_with_nearest()

    def explain(self, family: str, inputs: Inputs | None = None, target: str | None = None) -> pd.DataFrame:
        """Each input's share (SHAP) of each row's prediction. With no inputs, what matters overall."""
        if inputs is None:
            return self._importance(family, self.model(family, target).target)
        return self.examine(family, inputs, target=self.model(family, target).target).explanation()

    def age_curve(
        self, family: str, mix: Inputs, target: str | None = None, level: float = 0.9
    ) -> pd.DataFrame:
        """One mix from 1 to 365 days, with its band. A strength never falls with age."""
        return self.examine(family, mix, level, self.model(family, target).target).age_curve()

    def nearest(self, family: str, inputs: Inputs, target: str | None = None, count: int = 5) -> pd.DataFrame:
        """For each input `row`, the most similar tested mixes, with their results and citations."""
        return self.examine(family, inputs, target=target).nearest(count)

    def examine(
        self, family: str, inputs: Inputs, level: float = 0.9, target: str | None = None
    ) -> Examination:
        """Read mixes once, to ask several questions of them. With a target, only its model is asked."""
        import pandas as pd

        from ingest.drafting import read_inputs
        from ml.examination import Examination

        published = self._published(family)
        models = [self.model(family, target)] if target else list(self.models(family).values())
        if not isinstance(inputs, str | Path | pd.DataFrame):
            inputs = pd.DataFrame([inputs] if isinstance(inputs, Mapping) else list(inputs))
        given = read_inputs(inputs, self.folder.family(family))
        notes = list(given.attrs.get("notes", []))
        if unread := given.attrs.get("unread"):
            notes.append(f"Not read as inputs: {', '.join(map(str, unread))}.")
        if published.stale:
            notes.append(
                "The data has changed since these models were trained. `pozzolan run` retrains them."
            )
        given = given.set_axis(inputs.index if isinstance(inputs, pd.DataFrame) else given.index)
        given.attrs = {}
        return Examination(models, given, published.footprint_sql, notes, level)

    def _importance(self, family: str, target: str) -> pd.DataFrame:
        tables = self.results(family, target)
        if "shap_importance" not in tables:
            raise PozzolanError(f"{target} has not been explained yet. `pozzolan run` does it.")
        table = tables["shap_importance"].drop(columns="family")
        if "helpful_ranges" in tables:
            ranges = tables["helpful_ranges"][["feature", "low", "high", "stability"]]
            table = table.merge(ranges.rename(columns={"low": "helps_from", "high": "helps_to"}), how="left")
        return table.sort_values("mean_abs_shap", ascending=False, ignore_index=True)

    def _published(self, family: str) -> _Published:
        folder = self.folder
        files = [path.stat() for path in (folder.published, folder.factors) if path.exists()]
        stamp = tuple((file.st_ino, file.st_mtime_ns, file.st_size) for file in files)
        return _read_published(folder.root, family, folder.family(family).targets, stamp)


@dataclass(frozen=True)
class _Published:
    models: dict[str, Path]
    stale: bool
    footprint_sql: str


@lru_cache(maxsize=16)
def _read_published(root: Path, family: str, targets: tuple[str, ...], stamp: object) -> _Published:
    """`stamp` changes with the files, so that a new run is seen at once."""
    from warehouse.compiled import current_footprint_sql
    from warehouse.model_store import folders

    folder = Folder.open(root)
    with read_published(folder) as db, explained_errors():
        paths = folders(db, folder, family)
        if not paths.keys() & targets:
            skipped = db.execute("select note from run_notes where family = ? and stage = 'models'", [family])
            reasons = "".join(f" {note}" for (note,) in skipped.fetchall())
            raise PozzolanError(f"{family} has no model yet.{reasons} Add its data, then `pozzolan run`.")
        stale = db.execute("from models where family = ? and stale", [family]).fetchone() is not None
        return _Published(
            {t: paths[t] for t in targets if t in paths}, stale, current_footprint_sql(db, folder, family)
        )


@lru_cache(maxsize=16)
def _load(path: Path) -> PropertyModel:
    """A model's folder never changes."""
    from ml.model.storage import load

    return load(path)
