import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ingest.cells import Cell, parse_cell
from schemas.families import FAMILIES


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("45.2 ± 1.3", Cell(45.2, uncertainty=1.3)),
        ("45,2 +/- 1,3 MPa", Cell(45.2, "MPa", 1.3)),
        ("50 MPa ± 10%", Cell(50, "MPa", 5)),
        ("20 ± 2%", Cell(20, "%", 2)),
        ("54.42(0.35)", Cell(54.42, uncertainty=0.35)),
        ("54.42(35)", Cell(54.42, uncertainty=0.35)),
        ("54.4 (2)", Cell(54.4, uncertainty=2)),
        ("35-40", Cell(37.5, None, 2.5, "range")),
        ("35 – 40 °C", Cell(37.5, "°C", 2.5, "range")),
        ("20°C to 24°C", Cell(22, "°C", 2, "range")),
        ("<0.01", Cell(0.01, qualifier="less than")),
        ("<d.l.", Cell(0, qualifier="below detection")),
        ("BDL", Cell(0, qualifier="below detection")),
        ("n.d.", Cell(qualifier="not determined")),
        ("--", Cell(qualifier="missing")),
        ("20%", Cell(20, "%")),
        ("28 d", Cell(28, "days")),
        ("28-day", Cell(28, "days")),
        ("350 kg/m³", Cell(350, "kg/m³")),
        ("45 N/mm²", Cell(45, "MPa")),
        ("Ambient", Cell(23, "°C", qualifier="ambient")),
        ("~45", Cell(45, qualifier="approximate")),
        ("−4", Cell(-4)),
        ("4 1/2", Cell(4.5)),
        ('3¾"', Cell(3.75, "in")),
        ("3 months", Cell(3, "months")),
        ("1.2E+03", Cell(1200)),
        *(
            (text, Cell(45.2, qualifier="footnote"))
            for text in ("45.2*", "45.2¹", "45.2ᵃ", "45.2 [12]", "45.2b")
        ),
        *((text, Cell(1234.5)) for text in ("1,234.5", "1.234,5", "1 234,5", "1\u202f234.5", "1'234.5")),
    ],
)
def test_cell(text, expected):
    assert parse_cell(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-15",
        "3/4",
        "1:2.5",
        "40-35",
        "#DIV/0!",
        "inf",
        "1e999",
        "12 34",
        "1.2.3",
        "4O",
        "45, 47",
        "10³",
        "5 d-9 h",
    ],
)
def test_unreadable(text):
    assert parse_cell(text) is None


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.text("0123456789.,' -+±()<%eEd*¹", max_size=12) | st.text(max_size=8))
def test_any_text_is_a_finite_number_or_nothing(text):
    cell = parse_cell(text)
    assert cell is None or cell.value is None or abs(cell.value) < float("inf")


def test_blank_zero_and_below_detection_are_three_things(read):
    text = "id,SiO2,MnO\na,50,\nb,50,0\nc,50,<0.01\nd,50,n.d."
    outcome = read("columns: {sio2_wt_pct: SiO2, mno_wt_pct: MnO}", text, family=FAMILIES["basalt_fibre"])
    assert outcome["mno_wt_pct"] == [None, 0, 0, None]
    assert outcome.reading.tables["lineage_notes"]["qualifier"].to_pylist() == [
        "below detection",
        "not determined",
    ]


def test_a_loose_bound_is_not_a_value(read):
    text = "Cement,Slump\n300,<25\n300,>200\n<100,80\nunknown,80\n#N/A,80"
    outcome = read("columns: {cement_kg_m3: Cement, slump_mm: Slump}", text)
    assert outcome["slump_mm"] == [None, None]
    assert [(row["cell"], row["rule"]) for row in outcome.quarantine] == [
        ("A4", "amount not known"),
        ("A5", "amount not known"),
        ("A6", "amount not known"),
    ]


def test_units_in_cells_join_the_unit_of_their_column(read):
    text = "Age,Temp (°F),s/a\n28 d,ambient,40%\n36 h,68,0.4\n2,20 °C,0.4\n3 MPa,68,0.4"
    outcome = read("columns: {age_days: Age, curing_temperature_c: Temp, sand_aggregate_ratio: s/a}", text)
    assert outcome["age_days"] == [28, 1.5, 2]
    assert outcome["curing_temperature_c"] == [23, 20, 20]
    assert outcome["sand_aggregate_ratio"] == [0.4] * 3
    assert [row["rule"] for row in outcome.quarantine] == ["wrong unit"]


def test_a_missing_code_is_matched_as_a_number(read):
    outcome = read("missing: [-1, x]\ncolumns: {age_days: a, slump_mm: b}", "a;b\n7;-1\n7;-1,0\n7;X\n7;80,5")
    assert outcome["slump_mm"] == [None, None, None, 80.5]


def test_a_name_is_one_name_however_its_accents_are_stored(read):
    text = "Lab,Shape,Age\nZ\u00fcrich,Cube.,7\nZu\u0308rich,cube,28"
    outcome = read("columns: {study: Lab, specimen_shape: Shape, age_days: Age}", text)
    assert (outcome["study"], outcome["specimen_shape"]) == (["Z\u00fcrich"] * 2, ["cube"] * 2)
