"""The tables that users get from models: predictions, age curves, explanations and nearest tested mixes."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ml.explain.stage import explain_mixes
from ml.model.encoding import AGE, MATURITY
from ml.model.property_model import PropertyModel
from ml.model.targets import features_for
from ml.row_sql import run_row_sql
from schemas.errors import PozzolanError

MOST_EXPLAINED_ROWS = 10_000
MOST_NAMED = 5
ONLY_ROUNDING = 0.03
CURVE_AGES = (1, 1.5, 2, 3, 4, 5, 7, 10, 14, 21, 28, 42, 56, 90, 120, 180, 270, 365)


@dataclass(frozen=True)
class Examination:
    """Mixes put to a family's models, read and featurised once. Questions go to the first model."""

    models: list[PropertyModel]
    given: pd.DataFrame
    footprint_sql: str
    notes: list[str]  # on the input and the workspace
    level: float = 0.9

    @cached_property
    def features(self) -> pd.DataFrame:
        return self.models[0].featurise(self.given)

    @cached_property
    def prediction(self) -> pd.DataFrame:
        """The given rows, then each model's columns. Those of the first model have the plain names."""
        main, parts = self.models[0], []
        for model in self.models:
            features = self.features if model.feature_sql == main.feature_sql else model.featurise(self.given)
            part = model.predict_features(features, self.level)
            part["calibrated"] = features["study"].isin(model.studies)
            if model.card["caution"]:
                part["caution"] = model.card["caution"]
            if model is not main:
                part = part.rename(columns={name: f"{name}_{model.target}" for name in part.columns[3:]})
            parts.append(part)
        footprint = run_row_sql(self.footprint_sql, main.family.fields, self.features)
        added = pd.concat([*parts, footprint], axis=1).assign(simulated=main.card["simulated"])
        notes = self.notes + notes_on(self.models, self.features)
        if (changed := np.flatnonzero(adjusted := _adjustments(self.given, self.features))).size:
            added["adjusted"] = adjusted
            more = f" {len(changed) - 1:,} more rows disagree too: see `adjusted`." * (len(changed) > 1)
            notes.append(f"The inputs of row {changed[0] + 1} disagree, so {adjusted[changed[0]]}.{more}")
        table = pd.concat([self.given.drop(columns=added.columns, errors="ignore"), added], axis=1)
        table.attrs = {"notes": notes}
        return table

    def age_curve(self) -> pd.DataFrame:
        model = self.models[0]
        if not model.has_age:
            raise PozzolanError(f"{model.target} has no age curve: its results have no age.")
        if len(self.given) != 1:
            raise PozzolanError(f"An age curve is of one mix, and {len(self.given)} were given.")
        aged = self.given.iloc[[0] * len(CURVE_AGES)].assign(**{AGE: CURVE_AGES}).reset_index(drop=True)
        curve = pd.concat([aged[AGE], model.predict(aged, self.level)], axis=1)
        if model.predictor.rises_with_age:
            # What a mix surely reaches at one age it also reaches later, however few tests were that old.
            band = [f"lower_{model.target}", f"upper_{model.target}"]
            curve[band] = curve[band].cummax()
        return self._noted(curve)

    def explanation(self) -> pd.DataFrame:
        if len(self.given) > MOST_EXPLAINED_ROWS:
            raise PozzolanError(
                f"{len(self.given):,} rows are too many to explain. Give at most {MOST_EXPLAINED_ROWS:,}."
            )
        return self._noted(explain_mixes(self.models[0], self.features))

    def _noted(self, answer: pd.DataFrame) -> pd.DataFrame:
        """Any answer about these mixes carries what their prediction would say."""
        reasons = self.prediction["domain_reason"].to_numpy()
        outside = np.flatnonzero(reasons != "")
        notes = [f"Row {row + 1} is unlike the tested mixes: {reasons[row]}." for row in outside[:MOST_NAMED]]
        if len(outside) > MOST_NAMED:
            notes.append(f"So are {len(outside) - MOST_NAMED:,} more: see `predict`.")
        answer = answer.assign(simulated=self.models[0].card["simulated"])
        answer.attrs = {"notes": self.prediction.attrs["notes"] + notes}
        return answer

    def nearest(self, count: int = 5) -> pd.DataFrame:
        if count < 1:
            raise PozzolanError(f"Ask for at least one nearest mix, not {count}.")
        model = self.models[0]
        found = model.neighbours.nearest(self.features, count)
        found["citation"] = _citations(found)
        shown = [
            "row",
            "distance",
            "study",
            "mix",
            model.target,
            *model.family.main_inputs,
            "form",
            "mix_type",
        ]
        return found[[n for n in dict.fromkeys([*shown, "citation", "record_id", "simulated"]) if n in found]]

    def prediction_with_nearest(self) -> pd.DataFrame:
        with ThreadPoolExecutor(1) as beside:  # indexes the tested rows while LightGBM is imported
            beside.submit(lambda: self.models[0].neighbours)
            prediction = self.prediction
        return prediction.assign(nearest_tested=self._nearest_in_words())

    def _nearest_in_words(self) -> np.ndarray:
        model = self.models[0]
        found, unit = model.neighbours.nearest(self.features, 1), model.family.field(model.target).unit
        text = found[model.target].map(lambda value: f"{value:.4g} {unit}".strip())
        if model.has_age:
            text += found[AGE].map(" at {:g} days".format, na_action="ignore").astype("str").fillna("")
        cited = (" (" + _citations(found) + ")").replace(" ()", "")
        return (text + ", " + found["record_id"] + cited).to_numpy()


def notes_on(models: list[PropertyModel], features: pd.DataFrame) -> list[str]:
    notes = ["These models rest on SIMULATED records, not on measurements."] * models[0].card["simulated"]
    named = set(features["study"].fillna(""))
    for model in models:
        if note := model.card["caution"]:
            notes.append(f"{model.target}: {note}")
        if not model.card["better_than_mean"]:
            notes.append(f"{model.target}: the model is no better than the mean. Do not rely on it.")
        elif model.card["better_than_mean_on_new_study"] is False and named.difference(model.studies):
            notes.append(f"{model.target}: for a new study the model is no better than the mean.")
    reported = {MATURITY, *(limit.name for model in models for limit in model.tested.limits)}
    unseen = [name for name in features_for(models[0].family, models[0].target) if name not in reported]
    if ignored := [name for name in unseen if features[name].notna().any()]:
        notes.append(f"No tested mix reports {', '.join(ignored)}, so the predictions cannot allow for it.")
    if unknown := sorted(named.difference([""], *(model.studies for model in models))):
        notes.append(
            f"There are no results of {', '.join(map(repr, unknown[:5]))}, so intervals are those of a "
            "new study. One control mix from that study would narrow them."
        )
    return notes


def _adjustments(given: pd.DataFrame, features: pd.DataFrame) -> np.ndarray:
    """Per row, what featurising changed: shares that miss 100%, or a ratio that the amounts deny."""
    found = np.full(len(given), "", object)
    names = given.select_dtypes("number").columns.intersection(features.select_dtypes("number").columns)
    stated, used = (rows[names].to_numpy(float, na_value=np.nan) for rows in (given, features))
    for row, at in np.argwhere(np.abs(used - stated) > ONLY_ROUNDING * np.abs(stated)):
        change = f"{names[at]} {stated[row, at]:.4g} was taken as {used[row, at]:.4g}"
        found[row] += ", " * bool(found[row]) + change
    return found


def _citations(rows: pd.DataFrame) -> pd.Series:
    """The row's own citation, or else its source's credit, or else the source's name."""
    known = rows.reindex(columns=["citation", "credit", "source", "study"]).astype("str")
    return known["citation"].fillna(known["credit"]).fillna(known["source"]).fillna(known["study"])
