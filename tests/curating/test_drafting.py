import csv
import re

import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ingest.drafting import draft_file
from ingest.mapping import parse_mapping
from ingest.simulated import draw_records
from pozzolan import PozzolanError
from pozzolan.sheets import write_table
from schemas.families import FAMILIES
from schemas.units import US_UNITS, conversion
from tests.curating.records import records_of

RECIPE = "Mix,Cement (kg/m3),Water (kg/m3),Age (d)"


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, rows in sheets.items():
            page = book.add_worksheet(name)
            for number, row in enumerate(rows):
                page.write_row(number, 0, row)
    return path


@pytest.mark.parametrize(
    ("header", "cells", "choice", "field", "value"),
    [
        ("Strength", (5000, 6000), "unit: psi", "compressive_strength_mpa", 34.474),
        ("FA (kg/m3)", (700, 650), "fine_aggregate", "fine_aggregate_kg_m3", 700),
        ("FA (kg/m3)", (70, 65), "fly_ash", "fly_ash_kg_m3", 70),
        ("Slag (%)", (0.3, 0.5), "unit: fraction", "slag_pct", 30),
        ("Slump", (4, 5), "unit: in", "slump_mm", 101.6),
        ("Strength (MPa)", (5000, 6000), "unit: psi", "compressive_strength_mpa", 34.474),
        ("Strength 28 d", (5000, 6000), "unit: psi", "compressive_strength_mpa", 34.474),
    ],
)
def test_an_ambiguous_column_stops_until_its_line_is_uncommented(
    workspace, sheet, header, cells, choice, field, value
):
    path = sheet(f"{RECIPE},{header}", f"a,350,175,28,{cells[0]}", f"b,380,170,28,{cells[1]}")
    with pytest.raises(PozzolanError, match=f"{re.escape(header)}.*{choice}"):
        workspace.add(path, "concrete")
    assert header in workspace.check().errors[0]

    mapping = workspace.folder.sources / "sheet.yml"
    text = re.sub(rf"# (.*{choice}.*}})\n", r"\1\n", mapping.read_text(encoding="utf-8"), count=1)
    mapping.write_text(text, encoding="utf-8")
    assert records_of(workspace)[field][0] == pytest.approx(value, abs=1e-3)


def test_a_comma_that_reads_both_ways_stops(workspace, sheet):
    path = sheet("Cement (kg/m3);Gravel (kg/m3);Strength (MPa)", "350;1,234;40", "380;1,190;45")
    with pytest.raises(PozzolanError, match="Gravel.*decimal:"):
        workspace.add(path, "concrete")
    workspace.add(path, "concrete", decimal=".")
    assert records_of(workspace)["coarse_aggregate_kg_m3"].tolist() == [1234, 1190]


def test_amounts_are_weighed_with_the_column_in_doubt(sheet):
    """Without FA, these pounds per cubic yard would pass for kilograms per cubic metre."""
    path = sheet("Cement,FA,CA,Water", "564,1250,1750,270", "600,1200,1720,270")
    draft = draft_file(path, FAMILIES["concrete"])
    assert set(draft.columns["unit"].dropna()) == {"lb/yd³"}
    assert draft.choices == {"FA": [("fly_ash_kg_m3", "lb/yd³"), ("fine_aggregate_kg_m3", "lb/yd³")]}


def test_a_column_that_only_resembles_a_field_is_left_out_with_its_line(sheet):
    path = sheet(f"{RECIPE},fly_ahs_kg_m3", "a,350,175,28,50", "b,380,170,28,60")
    draft = draft_file(path, FAMILIES["concrete"])
    assert not draft.layout.gives("fly_ash_kg_m3")
    assert "`fly_ash_kg_m3: {column: fly_ahs_kg_m3, unit: kg/m³}`" in draft.doubts[0]


def test_ages_specimens_and_replicates_under_merged_headers(workspace, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "sheet.xlsx") as book:
        book.add_worksheet("Read me").write("A1", "Made up for a test")
        page = book.add_worksheet("Results")
        page.write("A1", "Spring trials")
        page.merge_range("C3:D3", "100 mm cube strength, 7 days")
        page.merge_range("E3:F3", "150x300 cylinder strength, 28 days")
        for number, row in enumerate(
            [
                ["Mix", "Cement", "1", "2", "1", "2"],
                ["", "kg/m³", *["MPa"] * 4],
                ["a", 350, 30, 32, 40, 41],
                ["b", 400, 36, 38, 47, 49],
            ]
        ):
            page.write_row(3 + number, 0, row)
    workspace.add(tmp_path / "sheet.xlsx", "concrete")
    records = records_of(workspace)
    assert records["compressive_strength_mpa"].tolist() == [31, 40.5, 37, 48]
    assert records[["age_days", "specimen_shape", "specimen_size_mm"]][:2].values.tolist() == [
        [7, "cube", 100],
        [28, "cylinder", 150],
    ]


def test_samples_in_columns(workspace, sheet):
    rows = (
        "Material,Unit,A,B,C",
        "Cement,lb/yd3,564,600,650",
        "Water,lb/yd3,270,270,260",
        "28 d strength,psi,4000,5000,6000",
    )
    workspace.add(sheet(*rows), "concrete")
    records = records_of(workspace)
    assert records["mix"].tolist() == ["A", "B", "C"]
    assert records["cement_kg_m3"][0] == pytest.approx(334.6, abs=0.1)
    assert records["age_days"].tolist() == [28] * 3


def test_a_recipe_given_once_holds_for_its_ages_and_no_further(workspace, sheet):
    header = "Study,Mix,Cement (kg/m3),Slag (kg/m3),Age,Strength (MPa)"
    workspace.add(
        sheet(header, "Lab A,a,300,100,7 d,30", ",,,,28 d,42", ",b,400,,7 d,35", ",,,,28 d,45"), "concrete"
    )
    records = records_of(workspace)
    assert records["study"].tolist() == ["Lab A"] * 4
    assert records["cement_kg_m3"].tolist() == [300, 300, 400, 400]
    assert records["slag_kg_m3"].fillna(0).tolist() == [100, 100, 0, 0]


def test_sheets_with_the_same_headers_are_one_table(workspace, tmp_path):
    header = ["Cement (kg/m3)", "Water (kg/m3)", "Strength (MPa)"]
    path = workbook(
        tmp_path / "sheet.xlsx", **{"7 days": [header, [350, 170, 30]], "28 days": [header, [350, 170, 41]]}
    )
    workspace.add(path, "concrete")
    assert records_of(workspace)[["age_days", "compressive_strength_mpa"]].values.tolist() == [
        [7, 30],
        [28, 41],
    ]


def test_specimens_in_words_and_a_missing_code(workspace, sheet):
    rows = ("a,350,175,28,4x8 cyl,40,-999", "b,380,170,28,150 mm cube,45,100")
    workspace.add(sheet(f"{RECIPE},Specimen,Strength (MPa),Slump (mm)", *rows), "concrete")
    records = records_of(workspace)
    assert records[["specimen_shape", "specimen_size_mm"]].values.tolist() == [
        ["cylinder", 101.6],
        ["cube", 150],
    ]
    assert records["slump_mm"].isna().tolist() == [True, False]


def test_an_ingredient_that_few_rows_use_is_not_missed(sheet):
    rows = ["350,700,1100,175,0"] * 5000
    rows[3333] = "330,700,1100,175,20"
    draft = draft_file(sheet("Cement,Sand,Gravel,Water,Silica fume", *rows), FAMILIES["concrete"])
    assert draft.layout.columns["silica_fume_kg_m3"] == {"column": "Silica fume", "unit": "kg/m³"}


def test_the_labs_own_fields_are_drafted(workspace, sheet):
    own = """
  - {name: chloride_mm2_year, families: [concrete], role: target, unit: mm²/year, aliases: [Dnssm]}
  - {name: steel_fibre_kg_m3, label: Steel fibre, families: [concrete], unit: kg/m³}
"""
    with workspace.folder.settings_file.open("a", encoding="utf-8") as file:
        file.write(own)
    header = "Cement (kg/m3),Steel fiber (lb/yd3),Dnssm 28 d (mm2/year),Dnssm 90 d (mm2/year)"
    workspace.add(sheet(header, "350,50,410,300", "380,0,350,240"), "concrete")
    records = records_of(workspace)
    assert records["chloride_mm2_year"].tolist() == [410, 300, 350, 240]
    assert records["age_days"].tolist() == [28, 90, 28, 90]
    assert records["steel_fibre_kg_m3"][0] == pytest.approx(29.66, abs=0.01)


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
@pytest.mark.parametrize("units", [{}, US_UNITS], ids=["SI", "US"])
def test_a_sheet_headed_with_the_fields_labels_gives_its_records_back(workspace, tmp_path, family, units):
    records = draw_records(family.name, 60)
    table = {}
    for field in map(family.field, records):
        unit = units.get(field.unit, field.unit)
        scale, offset = conversion(field.unit, unit)
        values = records[field.name]
        table[f"{field.label} ({unit})" if unit else field.label] = (
            values * scale + offset if unit else values
        )
    workspace.add(write_table(type(records)(table), tmp_path / "sheet.csv"), family.name)
    read = records_of(workspace)
    for name in records.select_dtypes("number"):
        assert read[name].to_numpy() == pytest.approx(records[name].to_numpy(float), nan_ok=True), name


HOSTILE = [
    "a: b",
    "# x",
    "{{ x }}",
    "*a",
    "&a",
    "!!python/x",
    "- a",
    "a\nfamily: lc3",
    "'",
    '"',
    "=cmd",
    "\u2028",
    "\x85",
    "[",
]


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(
        st.sampled_from([*HOSTILE, "Slag", "FA", "strength", "(psi)", "28 d", "/", "%", "1"])
        | st.text(max_size=4),
        max_size=4,
    )
)
def test_any_header_stays_text_in_the_mapping(tmp_path, pieces):
    header = " ".join(pieces).replace("\x00", "")
    with (tmp_path / "sheet.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [["Mix", "Cement (kg/m3)", "Water (kg/m3)", header], ["a", 350, 170, 50], ["b", 380, 175, 60]]
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(rows)
    mapping = parse_mapping(draft_file(tmp_path / "sheet.csv", FAMILIES["concrete"]).text)
    assert (mapping.family, mapping.file) == ("concrete", "sheet.csv")
    assert mapping.columns["cement_kg_m3"].column == "Cement (kg/m3)"


def test_a_break_load_with_a_diameter_is_that_of_a_cylinder(workspace, sheet):
    workspace.add(sheet(f"{RECIPE},Dia. (in),Peak load (lbf)", "a,350,175,28,4,62000"), "concrete")
    record = records_of(workspace).iloc[0]
    assert (record.specimen_shape, record.specimen_size_mm) == ("cylinder", 101.6)
    assert record.break_load_kn == pytest.approx(275.8, abs=0.1)


def test_a_sheet_of_another_kind_says_that_nothing_was_read(workspace, sheet):
    with pytest.raises(PozzolanError, match="No column of numbers was read as a field of lc3"):
        workspace.add(sheet("Sample,Rainfall", "a,5", "b,7"), "lc3")


def test_a_share_of_the_cement_is_not_taken_for_a_share_of_the_binder(sheet):
    path = sheet(
        f"{RECIPE},Silica fume (% of cement),SP (% of cement)", "a,350,175,28,10,1", "b,380,170,28,8,1"
    )
    columns = draft_file(path, FAMILIES["concrete"]).columns
    assert columns["status"].tolist()[-2:] == ["unsure", "read"]


@pytest.mark.parametrize("groups", ["Plant 3", ",Schedule,Mix,Result"])
@pytest.mark.parametrize("dates", [("3/4/2024", "3/11/2024", "4/1/2024"), (45355, 45362, 45383)])
def test_a_log_with_dates_and_no_age_is_read_with_no_edit(workspace, sheet, groups, dates):
    cast, first, second = dates
    log = sheet(
        groups,
        "Date Cast,Date Tested,Cement (lb/yd3),Strength (psi)",
        f"{cast},{first},564,3400",
        f"{cast},{second},564,4900",
    )
    workspace.add(log, "concrete")
    assert list(records_of(workspace, "sheet")["age_days"]) == [7, 28]


def test_a_guessed_code_page_is_named_and_can_be_corrected(workspace, tmp_path):
    path = tmp_path / "sheet.csv"
    path.write_bytes("Mix;Age (d);Cement (kg/m3)\nСостав;28;350".encode("cp1251"))
    assert "--encoding" in workspace.draft(path, "concrete").notes[0]
    workspace.add(path, "concrete", encoding="cp1251")
    assert list(records_of(workspace)["mix"]) == ["Состав"]


def test_plain_letters_get_no_note_about_code_pages(workspace, sheet):
    assert workspace.draft(sheet(f"{RECIPE},Strength (MPa)", "a,350,175,28,41"), "concrete").notes == []
