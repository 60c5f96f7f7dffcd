import numpy as np
import pandas as pd
import pytest

from ingest.drafting import read_inputs
from pozzolan import PozzolanError
from schemas.families import FAMILIES

CONCRETE = FAMILIES["concrete"]
MIXES = pd.DataFrame(
    {"cement_kg_m3": [400, 300, 400], "water_kg_m3": [170.5, 180, 170.5], "age_days": 28}, index=[9, 2, 5]
)


def test_rows_come_back_in_order_and_in_the_fields_own_units(sheet):
    header = "Batch,Cement (lb/yd3),Water (lb/yd3),Age,Order,7 d (psi),28 d (psi)"
    path = sheet(
        "Next week",
        header,
        "b,600,270,72 h,007,3000,4000",
        "",
        "a,500,280,28 d,008,,",
        "b,600,270,72 h,009,,",
    )
    frame = read_inputs(path, CONCRETE)
    assert frame["mix"].tolist() == ["b", "a", "b"]
    assert frame["cement_kg_m3"].tolist() == pytest.approx([355.97, 296.64, 355.97], abs=0.01)
    assert frame["age_days"].tolist() == [3, 28, 3]
    assert frame["Order"].tolist() == ["007", "008", "009"]
    assert frame.attrs["unread"] == ["Order"]


def test_a_frame_reads_the_same_with_or_without_other_columns():
    direct, through_engine = read_inputs(MIXES, CONCRETE), read_inputs(MIXES.assign(remark="x"), CONCRETE)
    pd.testing.assert_frame_equal(direct, through_engine.drop(columns="remark"))
    assert direct["cement_kg_m3"].tolist() == [400, 300, 400]


def test_a_blank_study_stays_unknown():
    frame = read_inputs(MIXES.assign(study=["Lab A", None, None], remark="x"), CONCRETE)
    assert frame["study"].isna().tolist() == [False, True, True]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cement_kg_m3": [400, -5, 400]}, "A3 .cement_kg_m3. holds '-5'.*from 0 to 2500"),
        ({"age_days": [28, np.inf, 28]}, "C3 .age_days."),
        ({"water_kg_m3": ["170", "lots", "170"]}, "'lots': not a number. Correct or remove"),
        ({"specimen_shape": ["cube", "sphere", "cube"]}, "'sphere'.*prism. Correct or remove"),
        ({"FA": [120, 110, 0]}, "'FA' could be.*Name it 'fly_ash_kg_m3' or 'fine_aggregate_kg_m3'"),
        ({"fly_ahs_kg_m3": 50}, "resembles fly ash"),
        ({"Gravel (kg/m3)": "1,100", "water_kg_m3": 170}, "two ways. Write the numbers"),
        (dict.fromkeys(MIXES, [100, np.nan, 100]), "row at A3 gives no mix"),
    ],
)
def test_what_could_change_a_prediction_is_an_error(change, message):
    with pytest.raises(PozzolanError, match=message):
        read_inputs(MIXES.assign(**change), CONCRETE)


def test_the_header_that_an_error_asks_for_is_read():
    frame = read_inputs(MIXES.assign(**{"slag_pct (fraction)": 0.3, "fly_ash_kg_m3 (lb/yd³)": 100}), CONCRETE)
    assert frame.loc[0, ["slag_pct", "fly_ash_kg_m3"]].tolist() == pytest.approx([30, 59.33], abs=0.01)


def test_shares_that_add_up_to_one_are_not_taken_for_percent():
    with pytest.raises(PozzolanError, match=r"cement_pct \(fraction\)"):
        read_inputs(pd.DataFrame({"cement_pct": [0.7], "slag_pct": [0.3], "age_days": [28]}), CONCRETE)


def test_a_named_row_with_no_mix_is_refused_unless_it_may_be_skipped(sheet):
    path = sheet("mix,cement_kg_m3,water_kg_m3", "a,350,170", "b,,", "c,380,175")
    with pytest.raises(PozzolanError, match="A3"):
        read_inputs(path, CONCRETE)
    frame = read_inputs(path, CONCRETE, skip_empty=True)
    assert frame["mix"].tolist() == ["a", "c"]
    assert "A3" in frame.attrs["notes"][0]
    assert frame.attrs["rows"] == [2, 4]


@pytest.mark.parametrize(
    ("lines", "message"),
    [(("colour,weight", "red,5"), "No column.*pozzolan template"), (("cement_kg_m3,age_days",), "no rows")],
)
def test_a_file_without_mixes_says_so(sheet, lines, message):
    with pytest.raises(PozzolanError, match=message):
        read_inputs(sheet(*lines), CONCRETE)
