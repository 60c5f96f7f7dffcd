"""A family's models, explanations, studies and designs. Heavy libraries load only when a stage runs."""

from collections.abc import Callable
from functools import partial

import dagster as dg

from dagster_project import graph
from dagster_project.resources import Build, RunSettings
from dagster_project.stages import Stage, open_stage
from ml.results import Results
from warehouse import model_store, results
from warehouse.compiled import footprint_sql
from warehouse.fingerprint import of_files
from warehouse.records import sampling_note


def models(stage: Stage) -> dg.MaterializeResult:
    """A model for each target, with its new-mix and new-study error and 90% intervals."""
    from ml.model.storage import save
    from ml.model.training import train
    from ml.plots.model import plots

    def drop(target: str) -> None:
        model_store.remove(stage.db, stage.slot(target))
        for slot in (stage.slot(target), stage.slot(target, "explanations"), stage.slot(None, "designs")):
            results.forget(stage.db, slot)

    def retrain(target: str) -> Results:
        drop(target)
        model, outcome = train(stage.dataset, target, stage.effort, stage.seed)
        write = partial(save, model)
        model_store.add(stage.db, stage.build.folder, stage.slot(target), stage.data, stage.simulated, write)
        return Results(outcome.tables, outcome.notes + sampling_note(stage.db, stage.family))

    for target, folder in stage.models.items():
        if target not in stage.family.targets or not model_store.is_intact(folder):
            drop(target)
    for target in stage.family.targets:
        doing = f"training {target}" if stage.has_rows(f'"{target}" is not null') else ""
        stage.refresh(target, None, doing, partial(retrain, target))
    return stage.outcome("model_scores", plots)


def explanations(stage: Stage) -> dg.MaterializeResult:
    """SHAP values, and the range in which each input helps."""
    from ml.explain.stage import explain
    from ml.model.storage import load
    from ml.plots.explanation import plots

    def work(target: str) -> Results:
        return explain(load(stage.models[target]), stage.dataset, stage.effort, stage.seed)

    for target, folder in stage.models.items():
        stage.refresh(target, folder.name, f"explaining {target}", partial(work, target))
    return stage.outcome("shap_importance", plots)


def studies(stage: Stage) -> dg.MaterializeResult:
    """Correlation, VIF and screening; at `paper` effort, the family's published protocol."""
    from ml.papers.stage import study
    from ml.plots.papers import plots

    folder = stage.build.folder
    own = folder.protocol(stage.family.name)
    rest = (stage.effort, stage.seed, own if own.exists() else None, folder.build / "checkpoints")

    def work(target: str) -> Results:
        return study(stage.dataset, target, *rest, stage.build.progress)

    for target in stage.family.targets:
        if target in stage.models:
            stage.refresh(target, of_files(own), "", partial(work, target))
        else:
            results.forget(stage.db, stage.slot(target))
    return stage.outcome("protocol_scores" if stage.effort == "paper" else "collinearity", plots)


def designs(stage: Stage) -> dg.MaterializeResult:
    """Fronts of cost against carbon at required strengths, on the current factors."""
    from ml.design.stage import default_designs
    from ml.model.storage import load
    from ml.plots.design import plots

    footprint = footprint_sql(stage.db, stage.family.name)

    def work() -> Results:
        loaded = {target: load(folder) for target, folder in stage.models.items()}
        return default_designs(loaded, stage.dataset, footprint, stage.effort, stage.seed)

    if stage.models:
        stage.refresh(None, ([folder.name for folder in stage.models.values()], footprint), "designing", work)
    return stage.outcome("designs", plots)


def modelling_assets(family: str) -> list[dg.AssetsDefinition]:
    def as_asset(run: Callable[[Stage], dg.MaterializeResult], after: dg.AssetKey) -> dg.AssetsDefinition:
        name = run.__name__

        @dg.asset(
            key=graph.key(family, name), deps=[after], description=run.__doc__, **graph.place(family, "ml")
        )
        def modelled(build: dg.ResourceParam[Build], settings: RunSettings) -> dg.MaterializeResult:
            with open_stage(name, family, build, settings) as stage:
                return run(stage)

        return modelled

    trained = as_asset(models, graph.mart(family))
    return [trained, *(as_asset(run, trained.key) for run in (explanations, studies, designs))]
