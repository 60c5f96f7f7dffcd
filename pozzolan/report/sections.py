"""Everything that the report says about one family."""

from dataclasses import dataclass
from typing import Any

from ml.design.limits import readable
from pozzolan.api.base import Querying
from pozzolan.report.display import labelled
from pozzolan.report.figures import Figure, front_figures, model_figures
from pozzolan.report.findings import Accuracy, Driver, Tables, accuracy, drivers
from pozzolan.report.recipes import Recipes, side_by_side
from pozzolan.report.tables import result_tables
from pozzolan.report.topics import Topic, by_topic
from schemas.family import Family
from schemas.field import Field

# These are of the inputs, which a family's targets share, or of a single row. Once is enough.
MAIN_TARGET_ONLY = ("correlations", "feature_scatter", "collinearity", "missing_values", "shap_waterfall")


@dataclass(frozen=True)
class Property:
    field: Field
    card: dict[str, Any]
    accuracy: list[Accuracy]
    drivers: list[Driver]
    topics: dict[str, Topic]


@dataclass(frozen=True)
class Problem:
    limits: str
    recipes: Recipes
    assumptions: list[str]


@dataclass(frozen=True)
class Section:
    family: Family
    records: int
    simulated: bool
    stale: bool
    properties: list[Property]
    problems: list[Problem]
    fronts: list[Figure]
    notes: list[str]

    @property
    def figures(self) -> list[Figure]:
        topics = (topic for one in self.properties for topic in one.topics.values())
        return self.fronts + [figure for topic in topics for figure in topic.figures]


def family_section(workspace: Querying, family: Family) -> Section:
    tables = workspace.results(family.name)
    counts = "select coalesce(sum(records), 0), coalesce(bool_and(simulated), false) from sources"
    records, simulated = workspace.query(f"{counts} where family = ? and records > 0", [family.name]).iloc[0]
    models = workspace.query("from models where family = ?", [family.name]).set_index("target")
    properties: list[Property] = []
    fronts: list[Figure] = []
    for target in (target for target in family.targets if target in models.index):
        own, is_simulated = _of_target(tables, target), bool(models["simulated"][target])
        fronts += front_figures(own, family, target, is_simulated)
        properties.append(_property(own, family, target, is_simulated, is_main=not properties))
    return Section(
        family=family,
        records=int(records),
        # Stale models may be of simulated records though measured ones have since been added.
        simulated=bool(simulated or models["simulated"].any()),
        stale=bool(models["stale"].any()),
        properties=properties,
        problems=_problems(tables, family),
        fronts=fronts,
        notes=notes(tables, family),
    )


def _property(tables: Tables, family: Family, target: str, simulated: bool, is_main: bool) -> Property:
    field, figures = family.field(target), model_figures(tables, family, target, simulated)
    shown = [figure for figure in figures if is_main or figure.plot.name not in MAIN_TARGET_ONLY]
    return Property(
        field=field,
        card=tables["model_cards"].iloc[0].dropna().to_dict(),
        accuracy=accuracy(tables, field),
        drivers=drivers(tables, family, field),
        topics=by_topic(shown, result_tables(tables, family, target)),
    )


def notes(tables: Tables, family: Family) -> list[str]:
    """What the stages had to say, such as why one was skipped."""
    if "run_notes" not in tables:
        return []
    return [
        labelled(family, f"{target if target in family.by_name else stage.capitalize()}: {note}")
        for stage, target, note in tables["run_notes"][["stage", "target", "note"]].to_numpy()
    ]


def _of_target(tables: Tables, target: str) -> Tables:
    own = {
        name: rows[rows["target"].isna() | (rows["target"] == target)].reset_index(drop=True)
        for name, rows in tables.items()
        if name != "rows"
    }
    return {name: rows for name, rows in (tables | own).items() if len(rows)}


def _problems(tables: Tables, family: Family) -> list[Problem]:
    if "designs" not in tables:
        return []
    named, said = tables["designs"].dropna(subset="pick"), tables["design_assumptions"]
    return [
        Problem(
            readable(str(problem), family),
            side_by_side(mixes, family),
            said.loc[said["problem"] == problem, "assumption"].tolist(),
        )
        for problem, mixes in named.groupby("problem", sort=False)
    ]
