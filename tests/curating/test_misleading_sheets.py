"""Sheets, as labs keep them, whose headers alone would lead to wrong numbers."""

import pandas as pd
import pytest

from pozzolan import PozzolanError
from tests.curating.records import records_of

MIX = "Cement (kg/m3),Water (kg/m3)"


def strengths(workspace):
    return records_of(workspace)["compressive_strength_mpa"].tolist()


def column(workspace, path, name, family="concrete"):
    return workspace.draft(path, family).columns.set_index("column").loc[name]


@pytest.mark.parametrize("measured", ["Break (psi)", "Result (psi)", "Compressive strength (psi)"])
def test_the_specified_strength_is_not_taken_for_the_measured(workspace, sheet, measured):
    path = sheet(f"{MIX},f'c (psi),Age,{measured}", "300,160,4000,28,5120", "350,160,5000,28,6230")
    workspace.add(path, "concrete")
    assert strengths(workspace) == pytest.approx([35.3, 42.95], abs=0.01)


def test_round_strengths_with_no_rival_are_read_with_a_note(workspace, sheet):
    path = sheet(f"{MIX},f'c (psi)", *(f"350,160,{psi}" for psi in (3000, 4000, 4000, 4500)))
    assert "specified" in column(workspace, path, "f'c (psi)")["note"]


def test_a_strength_under_the_title_of_another_test_is_left_out(workspace, sheet):
    path = sheet("Flexural strength of beams", f"{MIX},Strength (MPa)", "350,175,4.6", "380,170,5.1")
    assert column(workspace, path, "Strength (MPa)")["status"] == "unsure"


@pytest.mark.parametrize("header", ["28 d (MPa)", "Strength (MPa)"])
def test_a_sheet_of_another_test_is_no_part_of_the_table(workspace, tmp_path, header):
    with pd.ExcelWriter(tmp_path / "sheet.xlsx") as book:
        for name, strength in (("Flexural", 4.6), ("Cubes", 41.2), ("Tensile", 3.3)):
            table = {"Cement (kg/m3)": [350], "Water (kg/m3)": [175], header: [strength]}
            pd.DataFrame(table).to_excel(book, sheet_name=name, index=False)
    workspace.add(tmp_path / "sheet.xlsx", "concrete")
    assert strengths(workspace) == [41.2]


@pytest.mark.parametrize(
    ("header", "marks", "kept"),
    [
        ("Test", ("Compression", "Splitting", "Modulus"), [41.2]),
        ("Status", ("OK", "VOID", ""), [41.2, 26.5]),
        ("Specimen", ("1", "SD", "Mean"), [41.2]),
        ("Statistic", ("Mean", "SD", "Mean"), [41.2, 26.5]),
        ("Finish", ("Good", "Average", "Poor"), [41.2, 13.4, 26.5]),
        ("Failure", ("Compression", "Shear", "Split"), [41.2, 13.4, 26.5]),
    ],
)
def test_rows_that_are_marked_as_no_measurement_are_left_out(workspace, sheet, header, marks, kept):
    rows = (f"a,350,175,28,{mark},{value}" for mark, value in zip(marks, (41.2, 13.4, 26.5), strict=True))
    workspace.add(sheet(f"Mix,{MIX},Age (d),{header},Strength (MPa)", *rows), "concrete")
    assert strengths(workspace) == kept


def test_a_column_of_units_is_heeded(workspace, sheet):
    header = f"{MIX},Age,Age unit,Strength,Unit"
    with pytest.raises(PozzolanError, match="'Age' is in several units"):
        workspace.add(sheet(header, "350,175,18,hours,14,MPa", "350,175,28,days,41,MPa"), "concrete", "mixed")
    workspace.add(sheet(header, "350,175,28,hours,142,kgf/cm2", "350,175,7,h,41,kgf/cm2"), "concrete")
    assert records_of(workspace)["age_days"].tolist() == pytest.approx([28 / 24, 7 / 24])
    assert strengths(workspace) == pytest.approx([13.93, 4.02], abs=0.01)


def test_an_age_written_once_holds_for_its_set_of_cubes(workspace, sheet):
    rows = ("350,175,7,24.1", ",,,24.9", ",,28,36.9", ",,,38.2", "380,170,7,29.3", ",,,28.8")
    workspace.add(sheet(f"{MIX},Age (d),Strength (MPa)", *rows), "concrete")
    assert records_of(workspace)["age_days"].tolist() == [7, 7, 28, 28, 7, 7]
    assert records_of(workspace)["cement_kg_m3"].tolist() == [350] * 4 + [380] * 2


def test_a_recipe_of_ratios_holds_for_its_ages(workspace, sheet):
    header = "w/b,Fly ash (%),Age (d),Strength (MPa)"
    rows = "0.45,20,7,28.1\n,,28,41.3\n0.4,{},7,36.2\n,,28,49.9"
    with pytest.raises(PozzolanError, match="'Fly ash .%.' is blank in some recipes"):
        workspace.add(sheet(header, rows.format("")), "concrete", "blank")
    assert not workspace.draft(
        sheet(header, rows.format("")), "concrete", {"Fly ash": "fly_ash_pct"}
    ).questions
    workspace.add(sheet(header, rows.format(0)), "concrete")
    records = records_of(workspace)
    assert records["water_binder_ratio"].tolist() == [0.45, 0.45, 0.4, 0.4]
    assert records["fly_ash_pct"].tolist() == [20, 20, 0, 0]


def test_a_control_mix_does_not_get_the_fly_ash_of_the_mix_above(workspace, sheet):
    workspace.add(sheet("w/b,Fly ash (%),Strength (MPa)", "0.45,20,38.1", "0.45,,41.3"), "concrete")
    assert records_of(workspace)["fly_ash_pct"].fillna(0).tolist() == [20, 0]


def test_a_mix_with_no_age_does_not_take_that_of_another(workspace, sheet):
    rows = ("350,175,7,24.1", "360,175,,24.9", "370,175,28,36.9", "380,175,,38.2")
    workspace.add(sheet(f"{MIX},Age (d),Strength (MPa)", *rows), "concrete")
    assert records_of(workspace)["age_days"].isna().tolist() == [False, True, False, True]


def test_strengths_with_their_own_ages_are_not_averaged(workspace, sheet):
    path = sheet(
        f"{MIX},Age 1,Strength 1 (MPa),Age 2,Strength 2 (MPa)", "350,175,7,29,28,41", "380,170,7,33,56,52"
    )
    with pytest.raises(PozzolanError, match="'Strength 1 .MPa.' may have an age of its own"):
        workspace.add(path, "concrete")
    answers = dict.fromkeys(("Strength 1", "Strength 2"), "compressive_strength_mpa")
    assert not workspace.draft(path, "concrete", answers).questions


@pytest.mark.parametrize(
    ("family", "header", "cells", "status", "note"),
    [
        ("concrete", "Temperature (°C)", (210, 240), "unsure", "unlikely"),
        ("concrete", "Curing temperature (°C)", (20, 23), "read", ""),
        ("concrete", "Sand (%)", (31, 33), "assumed", "of all the aggregate"),
        ("concrete", "Slump", (18, 16.5), "ambiguous", "cm"),
        ("concrete", "Limestone (kg/m3)", (550, 500), "assumed", "aggregate"),
        ("concrete", "SP (mL/100 kg)", (600, 800), "assumed", "as dense as water"),
        ("concrete", "No.", (1, 2), "assumed", "counts the rows"),
        ("concrete", "Cement", ("A", "B"), "assumed", "type"),
        ("geopolymer", "Sodium silicate powder (kg/m3)", (50, 45), "unsure", "resembles"),
        ("geopolymer", "Sodium metasilicate anhydrous (kg/m3)", (50, 45), "unsure", "resembles"),
    ],
)
def test_a_doubtful_column_is_never_read_without_a_note(
    workspace, sheet, family, header, cells, status, note
):
    path = sheet(f"{header},Slag (kg/m3),Strength (MPa)", f"{cells[0]},300,41.2", f"{cells[1]},320,43.1")
    read = column(workspace, path, header, family)
    assert read["status"] == status
    assert note in read["note"]


def test_grams_in_a_batch_are_not_said_to_be_a_cubic_metre(workspace, sheet):
    path = sheet("Cement (g),Sand (g),Water (g),Strength (MPa)", "450,1350,225,51.2", "450,1350,200,56.8")
    assert "only the proportions" in column(workspace, path, "Cement (g)")["note"]


def test_a_code_for_an_unknown_amount_is_not_taken_for_none(workspace, sheet):
    path = sheet(f"{MIX},Slag (kg/m3),Strength (MPa)", "250,175,100,41.2", "250,175,-999,39.6")
    assert workspace.add(path, "concrete").quarantine["text"].tolist() == ["-999"]
