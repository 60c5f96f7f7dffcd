"""Layouts beyond those that docs/mapping.md shows, whose examples are run in test_mapping_docs.py."""

from dataclasses import replace
from fractions import Fraction

import pytest
import xlsxwriter

from ingest.header import guess_header
from ingest.readers import load_grids
from schemas.errors import PozzolanError
from schemas.families import FAMILIES
from schemas.field import Field

SIMPLE = "columns: {mix: Mix, age_days: Age, compressive_strength_mpa: fc}"
HEADER = ["Mix", "Age", "fc"]
GROUPED = [
    ["Trial mixes"],
    ["Mix", "Amounts (lb/yd3)", None, "Strength (psi)", None],
    [None, "Cement", "Water", 7, 28],
    ["A", 600, 300, 3000, 4500],
    [None, None, None, 3100, 4600],
]


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_merged_headers_and_cells(suffix, read, save):
    merges = [(1, 0, 2, 0), (1, 1, 1, 2), (1, 3, 1, 4), *((3, column, 4, column) for column in range(3))]
    outcome = read(
        "columns: {mix: Mix, water_kg_m3: Water, compressive_strength_mpa: Strength > 28}",
        file=save(f"lab.{suffix}", GROUPED, merges),
    )
    assert outcome["mix"] == ["A", "A"]
    assert outcome.units == {"water_kg_m3": "lb/yd³", "compressive_strength_mpa": "psi"}
    assert outcome.reading.records.to_pydict()["water_kg_m3"] == [300, 300]
    assert outcome.reading.records.to_pydict()["compressive_strength_mpa"] == [4500, 4600]


def test_a_header_is_guessed_without_a_mapping(save, tmp_path):
    (grid,) = load_grids(tmp_path / save("lab.csv", GROUPED))
    header = guess_header(grid)
    assert [header.name(column) for column in range(5)] == ["Mix", "Cement", "Water", "7", "28"]
    assert [header.unit(column) for column in range(5)] == [None, "lb/yd³", "lb/yd³", "psi", "psi"]


def test_a_repeated_header_of_ages_is_not_data(read, save):
    file = save("lab.csv", [*GROUPED[:4], *GROUPED[1:4]])
    outcome = read("columns: {compressive_strength_mpa: Strength > 7}", file=file)
    assert outcome.reading.records["compressive_strength_mpa"].to_pylist() == [3000, 3000]


@pytest.mark.parametrize("second", ["Mix,fc,Age", "Mix,Age,fc (psi)"])
def test_a_second_header_that_differs_stops_the_source(second, read):
    with pytest.raises(PozzolanError, match="another header at A3.*cells: A1:C2"):
        read(SIMPLE, f"Mix,Age,fc\nA,7,30\n{second}\nB,40,28")


def test_an_unrelated_table_below_stops_the_source(read):
    with pytest.raises(PozzolanError, match="another header at A4"):
        read(SIMPLE, "Mix,Age,fc\nA,7,30\n\nMaterial,SiO2,CaO\nSlag,35,41")


@pytest.mark.parametrize(
    ("header", "field", "unit"),
    [
        ("Temp F", "curing_temperature_c", "°F"),
        ("Sand (lb/yd3 SSD)", "fine_aggregate_kg_m3", "lb/yd³"),
        ("Slump (in cm)", "slump_mm", "cm"),
        ("Fly ash F", "fly_ash_kg_m3", "kg/m³"),
        ("fc_psi", "compressive_strength_mpa", "psi"),
        ("Strength (28 days)", "compressive_strength_mpa", "MPa"),
    ],
)
def test_units_in_headers(header, field, unit, read):
    assert read(f"columns: {{{field}: {header}}}", f"{header},b\n20,1").units[field] == unit


def test_ranges_may_differ_in_order_and_units(read):
    outcome = read(f"cells: [A1:C2, A3:C]\n{SIMPLE}", "Mix,Age,fc\nA,7,30\nMix,fc (kPa),Age\nB,40000,28")
    assert (outcome["age_days"], outcome["compressive_strength_mpa"]) == ([7, 28], [30, 40])


def test_sheets(read, save):
    sheets = {"About": [["Read me"]], "North": [HEADER, ["A", 7, 30]], "South": [["x"], HEADER, ["B", 7, 40]]}
    file = save("lab.xlsx", sheets)
    with pytest.raises(PozzolanError, match="'North', 'South'.*line 2.*sheet: all"):
        read(SIMPLE, file=file)
    assert read(f"sheet: south\n{SIMPLE}", file=file)["mix"] == ["B"]
    both = read("sheet: all\ncolumns: {study: sheet name, age_days: Age}", file=file)
    assert (both["study"], both["record"]) == (["North", "South"], [1, 2])


def test_a_sheet_that_is_nearly_the_table_is_not_passed_over(read, save):
    file = save("lab.xlsx", {"a": [HEADER, ["A", 7, 30]], "b": [["Mix", "Age", "MPa"], ["B", 7, 40]]})
    with pytest.raises(PozzolanError, match="sheet 'b' has no column 'fc'"):
        read(f"sheet: all\n{SIMPLE}", file=file)


def test_filling_down_does_not_carry_an_ingredient_into_the_next_recipe(read):
    mapping = """
        columns:
          cement_kg_m3: {column: Cement, fill_down: true}
          slag_kg_m3: {column: Slag, fill_down: true}
          age_days: Age
    """
    outcome = read(mapping, "Cement,Slag,Age\n200,150,7\n,,28\n350,,7\n,,28\nNote: all in water")
    assert outcome["slag_kg_m3"] == [150, 150, None, None]
    assert outcome["cement_kg_m3"] == [200, 200, 350, 350]


def test_totals_are_skipped_but_not_a_mix_that_is_named_like_one(read):
    outcome = read(SIMPLE, "Mix,Age,fc\nSD,7,30\nA,7,34\nMean,7,32\nSD,0.1,2.8\nSource: lab, 2020")
    assert outcome["mix"] == ["SD", "A"]
    assert "2 summary (rows 4, 5)" in outcome.source["skipped"]


def test_bad_rows_are_set_aside_and_the_rest_keep_their_numbers(read):
    outcome = read(SIMPLE, "Mix,Age,fc\nA,7,30\nB,seven,-3\nC,7,1,234\nD,28,\nE,28,41")
    assert (outcome["mix"], outcome["record"]) == (["A", "D", "E"], [1, 4, 5])
    assert outcome.source["rows_quarantined"] == 2
    assert sorted((row["cell"], row["text"], row["rule"]) for row in outcome.quarantine) == [
        ("A4", "C", "too many cells"),
        ("B3", "seven", "not a number"),
        ("C3", "-3", "impossible value"),
    ]
    assert all(row["remedy"] for row in outcome.quarantine)


def test_a_source_of_only_bad_rows_has_no_records(read):
    outcome = read(SIMPLE, "Mix,Age,fc\nA,7,broken")
    assert (outcome["record"], outcome.source["rows_quarantined"]) == ([], 1)


def test_joins_account_for_every_key(read, save):
    mapping = """
        columns: {mix: Mix, age_days: Age}
        join: {file: mixes.csv, key: Mix, columns: {cement_kg_m3: Cement}}
    """
    save("mixes.csv", [["Mix", "Cement"], ["a", 300], ["B", "lots"]])
    outcome = read(mapping, "Mix,Age\nA,7\nB,7\nB,28\nC,7\nA,")
    assert outcome["cement_kg_m3"] == [300, 300]
    assert {(row["file"], row["cell"], row["rule"]) for row in outcome.quarantine} == {
        ("mixes.csv", "B3", "not a number"),
        ("lab.csv", "A5", "no matching row"),
    }
    save("mixes.csv", [["Mix", "Cement"], ["A", 300], ["a", 310]])
    with pytest.raises(PozzolanError, match="same key in A2 and A3"):
        read(mapping)


def test_a_labs_own_field_in_its_own_unit(read):
    own = Field("diffusion_mm2_year", "Diffusion", "mm²/year", role="target", bounds=(0, 5000))
    family = replace(FAMILIES["concrete"], fields=(*FAMILIES["concrete"].fields, own))
    text = "D (mm²/year),Age\n120,28\n9000,28\n130 mm²/year,28"
    outcome = read("columns: {diffusion_mm2_year: D (mm2/year), age_days: Age}", text, family=family)
    assert outcome["diffusion_mm2_year"] == [120, 130]
    assert [row["text"] for row in outcome.quarantine] == ["9000"]


def test_subscripts_and_nested_keys(read):
    text = '{"oxides": {"SiO₂": 50.10}, "id": 7}\n\n{"id": "b", "oxides": {"SiO₂": "49 ± 1"}}'
    outcome = read(
        "columns: {mix: id, sio2_wt_pct: oxides > sio2}", text, "a.jsonl", FAMILIES["basalt_fibre"]
    )
    assert (outcome["mix"], outcome["sio2_wt_pct"]) == (["7", "b"], [50.1, 49])


DATED = "columns: {age_days: {column: Tested, since: Cast%s}, cement_kg_m3: Cement}"


@pytest.mark.parametrize(
    ("cast", "tested"),
    [
        ("2024-02-20T09:30:00", "2024-03-19"),
        ("20.02.2024", "19.03.2024"),
        ("2/20/24", "3/19/24"),
        ("45342.4", "45370"),
        ("20-Feb-24", "March 19 2024"),
    ],
)
def test_age_is_counted_between_dates(cast, tested, read):
    rows = [f"{cast},{tested},300.5", f"{cast},,310", f"{tested},{cast},320", f"soon,{tested},330"]
    outcome = read(DATED % "", "\n".join(["Cast,Tested,Cement", *rows]))
    assert outcome["age_days"] == [28, None]
    assert [row["rule"] for row in outcome.quarantine] == ["impossible value", "not a date"]


def test_dates_that_read_both_ways_need_their_order(read):
    text = "Cast,Tested,Cement\n3/4/2024,4/4/2024,300"
    with pytest.raises(PozzolanError, match="day_first"):
        read(DATED % "", text)
    assert read(DATED % ", day_first: true", text)["age_days"] == [1]
    assert read(DATED % ", day_first: false", text)["age_days"] == [31]


def test_cells_shown_as_percentages_are_read_as_shown(read, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "lab.xlsx") as book:
        book.add_worksheet("Notes").write(2, 0, 0.5, book.add_format({"num_format": 9}))
        sheet = book.add_worksheet("Mixes")
        sheet.write_row(0, 0, ["SP (%)", "w/b"])
        for row, (value, shown) in enumerate(
            [(0.008, "0.0%"), (0.012, 10), (0.9, '0.0"%"'), (0.7, "0.0")], 1
        ):
            sheet.write(row, 0, value, book.add_format({"num_format": shown}))
            sheet.write(row, 1, 0.45, book.add_format({"num_format": 9}))
    outcome = read("columns: {superplasticizer_pct: SP, water_binder_ratio: w/b}", file="lab.xlsx")
    assert outcome["superplasticizer_pct"] == [0.8, 1.2, 0.9, 0.7]
    assert outcome["water_binder_ratio"] == pytest.approx([0.45] * 4)


def test_percentages_in_ods(read, save):
    file = save("lab.ods", [["Age", "Slag"], [7, Fraction(1, 5)], [28, 30]])
    assert read("columns: {age_days: Age, slag_pct: Slag}", file=file)["slag_pct"] == [20, 30]


def test_a_formula_that_was_never_worked_out_is_not_a_blank(read, save):
    file = save("lab.xlsx", [["Slag", "Age"], ["=400*0.3", 7], [None, 28]])
    outcome = read("columns: {slag_kg_m3: Slag, age_days: Age}", file=file)
    assert outcome["age_days"] == [28]
    assert [(row["cell"], row["text"]) for row in outcome.quarantine] == [
        ("A2", "=formula with no saved value")
    ]


def test_a_zero_is_not_averaged_with_the_specimens_that_were_crushed(read):
    mapping = "columns: {compressive_strength_mpa: {replicates: [a, b, c], unit: MPa%s}}"
    outcome = read(mapping % "", "a,b,c\n41,43,0.0\n0,0,0\n30,31,32")
    assert outcome["compressive_strength_mpa"] == [0, 31]
    assert [(row["cell"], row["rule"]) for row in outcome.quarantine] == [("C2", "zero among replicates")]
    assert read(mapping % ", missing: 0")["compressive_strength_mpa"] == [42, 31]


def test_a_filter_takes_28_and_28_point_0_for_one_number(read):
    outcome = read(f"{SIMPLE}\nkeep: {{column: Age, is: 28}}", "Mix,Age,fc\nA,7.0,30\nB,28.0,40")
    assert outcome["mix"] == ["B"]
