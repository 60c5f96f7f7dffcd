from dataclasses import replace

import pandas as pd
import pytest
import yaml

from ml.papers.parts import storage
from ml.papers.parts.catalogue import LEARNERS, Extra
from ml.papers.protocol import Protocol, load_protocol
from ml.papers.stage import study
from ml.plots.papers import plots
from schemas.errors import PozzolanError
from schemas.families import FAMILIES
from warehouse.settings import Settings

STRENGTH = "compressive_strength_mpa"


@pytest.mark.parametrize("declared", FAMILIES)
def test_each_packaged_protocol_names_features_for_every_family(declared):
    protocol = load_protocol(declared)
    for family in FAMILIES.values():
        assert set(protocol.features_of(family)) <= set(family.by_name)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name: [", "cannot be read"),
        ("", "valid dictionary"),
        ("{name: x, learners: [forest]}", "no learner 'forest'; choose from"),
        ("{name: x, learners: [ridge], trails: 3}", "trails"),
        ("{name: x, learners: [ridge], imputers: [none]}", "takes missing values"),
        ("{name: x, learners: [ridge], feature_sets: [selected]}", "needs a `selection`"),
        ("{name: x, learners: [ridge], selection: {scenarios: {a: speed}}}", "four weights or one of"),
        ("{name: x, learners: [ridge], search: {spaces: {ridge: {alpha: {low: 2, high: 1}}}}}", "under high"),
        ("{name: x, learners: [ridge], search: {spaces: {ridge: {alfa: [1]}}}}", "alfa"),
        ("{name: x, learners: [ridge], search: {spaces: {ridge: {alpha: 1}}}}", r"valid list\. Correct it"),
        ("{name: x, learners: [ridge], validation: {new_mix_folds: 1}}", "new_mix_folds: give 2 folds"),
        ("{name: x, learners: [ridge], features: {concret: [age_days]}}", "no family 'concret'"),
        ("{name: x, learners: [ridge], features: {concrete: [age_day]}}", "Did you mean age_days"),
        ("{name: x, learners: [ridge], features: {concrete: [slump_mm]}}", "not an input"),
        ("{name: x, learners: [ridge], features: {concrete: [cube150_strength_mpa]}}", "not an input"),
    ],
)
def test_a_faulty_declaration_is_one_clear_error(text, message, made_up, tmp_path):
    (tmp_path / "protocol.yml").write_text(text, encoding="utf-8")
    with pytest.raises(PozzolanError, match=message):
        study(made_up(), STRENGTH, "paper", 0, tmp_path / "protocol.yml", tmp_path, print)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_declaration_means_what_was_typed(encoding, tmp_path):
    text = "{name: Béton, learners: [mlp], search: {spaces: {mlp: {a: [1e-4, 2E3, 3, None, null, relu]}}}}"
    (tmp_path / "protocol.yml").write_text(text, encoding=encoding)
    protocol = load_protocol("concrete", tmp_path / "protocol.yml")
    assert protocol.name == "Béton"
    assert protocol.search.space("mlp") == {"a": [0.0001, 2000.0, 3, None, None, "relu"]}


def test_a_labs_own_target_does_not_bar_the_features_that_share_its_unit():
    own = {"name": "own_density_kg_m3", "families": ["concrete"], "role": "target", "unit": "kg/m³"}
    family = Settings(format_version=1, fields=[own]).extend(FAMILIES["concrete"])
    alike = [field.name for field in family.with_role("derived") if field.unit == "kg/m³"]
    assert set(alike) - set(family.features)
    assert Protocol(name="x", learners=["ridge"], features={"concrete": alike}).features_of(family) == alike


def test_what_is_too_large_is_refused_or_left_out_before_any_fit(made_up, tmp_path):
    def run(text):
        (tmp_path / "protocol.yml").write_text(text, encoding="utf-8")
        return study(dataset, STRENGTH, "paper", 0, tmp_path / "protocol.yml", tmp_path, print)

    dataset = made_up(mixes=2600)
    with pytest.raises(PozzolanError, match="2,010 splits of 3,000 rows.*Lower its max_rows"):
        run("{name: x, learners: [ridge], validation: {random_splits: 2000}}")
    assert (
        "needs max_rows to be 5000" in run("{name: x, learners: [gaussian_process], max_rows: 9000}").notes[0]
    )


class Interrupted(Exception):
    pass


def test_a_protocol_runs_resumes_and_plots(made_up, small_declaration, tmp_path, monkeypatch):
    monkeypatch.setitem(
        LEARNERS, "tabnet", replace(LEARNERS["tabnet"], extra=Extra("tabnet", "not_installed"))
    )
    features = {"concrete": ["water_binder_ratio", "binder_kg_m3", "age_days", "specimen_shape"]}
    declared = small_declaration(
        "geopolymer",
        learners=["ridge", "decision_tree", "tabnet"],
        features=features,
        feature_sets=["selected"],
    )
    declared["selection"]["min_features"] = 3
    declared["validation"]["baseline_folds"] = 2
    declared["search"]["trials"] = 2
    declared["search"]["spaces"] |= {"simple": {}, "ridge": {"alpha": [-1, 1]}}
    (tmp_path / "protocol.yml").write_text(yaml.safe_dump(declared), encoding="utf-8")
    dataset, said = made_up(), []

    def run(folder, progress):
        return study(dataset, STRENGTH, "paper", 0, tmp_path / "protocol.yml", tmp_path / folder, progress)

    def interrupt(message):
        if message.startswith("Tuning: 4 of"):
            raise Interrupted

    monkeypatch.setattr("ml.papers.checkpoints.SECONDS_BETWEEN_REPORTS", -1)
    with pytest.raises(Interrupted):
        run("resumed", interrupt)
    results, unbroken = run("resumed", said.append), run("unbroken", print)
    assert said[2].startswith("Estimated time")
    assert "Tuning: resuming with 4 of 14 done" in said
    for name, table in unbroken.tables.items():
        pd.testing.assert_frame_equal(results.tables[name], table)

    assert "up to 2 TPE trials" in results.notes[0]
    assert any(note.startswith("Some trials of ridge could not be fitted") for note in results.notes)
    assert any(".[tabnet]" in note for note in results.notes)
    assert results.tables["protocol_scores"].query("learner == 'chosen'")["r2"].min() > 0.9
    importance = results.tables["protocol_shap_importance"].set_index("feature")["mean_abs_shap"]
    assert importance.idxmax() == "water_binder_ratio"
    winner = storage.load(tmp_path / "resumed" / "concrete" / f"{STRENGTH}.skops")
    assert winner.score(dataset.rows[features["concrete"]], dataset.rows[STRENGTH]) > 0.9

    drawn = plots(results.tables | {"rows": dataset.rows}, dataset.family, STRENGTH)
    assert len({plot.name for plot in drawn}) == len(drawn) >= 19
    assert all(b"<svg" in plot.render("svg") for plot in drawn if "random" not in plot.name)
    assert plots({}, dataset.family, STRENGTH) == []
