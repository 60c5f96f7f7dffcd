import re
import shutil
import socket
import time
from importlib.resources import files

import duckdb
import pytest

import pozzolan
from pozzolan.app.remedies import CONTROLS, for_the_app
from pozzolan.app.showing import MOST_ROWS_SHOWN, UNEXPECTED
from schemas.families import FAMILIES
from schemas.units import PSI_MPA

STRENGTH = "compressive_strength_mpa"
MIX = {"Portland cement": 340, "Fly ash": 60, "Slag": 0, "Water": 180, "Superplasticizer": 1.5}
MIX |= {"Fine aggregate": 780, "Coarse aggregate": 1010, "Age": 28}
SHEET = b"Mix,Cement (kg/m3),Water (kg/m3),Strength (MPa)\nA,300,170,35\nB,350,175,oops\nC,400,180,48\n"


@pytest.fixture
def empty(tmp_path):
    return pozzolan.init(tmp_path / "lab")


def entered(app):
    app.open("predict", "concrete")
    for label, value in MIX.items():
        app.widget("number_input", label).set_value(float(value))
    app.run().open("predict", **{"more-inputs": True}).set(
        "multiselect", "Inputs to give", ["specimen_shape"]
    )
    app.set("selectbox", "Specimen shape", "cylinder").open("predict", **{"more-inputs": False})
    assert "With Specimen shape cylinder." in app.text
    return dict(zip(FAMILIES["concrete"].main_inputs, MIX.values(), strict=True), specimen_shape="cylinder")


@pytest.mark.parametrize("name", ["predict", "design", "models", "sql"])
def test_an_empty_workspace_says_what_to_do_next(app_on, empty, name):
    app = app_on(empty).open(name)
    assert "Add a sheet and run the pipeline" in app.text
    assert not app.errors


@pytest.mark.parametrize("family", FAMILIES)
def test_every_family_starts_on_a_tested_mix_and_shows_every_panel(app_on, demo_workspace, family):
    app = app_on(demo_workspace).open("predict", family)
    main = FAMILIES[family].field(FAMILIES[family].targets[0])
    assert "90% of tests" in app.text and "SIMULATED" in app.text
    assert f"do not rely on the {main.label.lower()}" not in app.text
    assert "These shares (SHAP)" in app.open("predict", panel="Why").text
    assert "Tested 4: " in app.open("predict", panel="Nearest tested mixes").text
    assert "Click a point" in app.open("data", data="Browse").text
    assert not app.errors
    assert "Quarantine" in [
        head.value for head in app.open("data", data="Sources and quality").page.subheader
    ]


def test_the_page_gives_the_prediction_of_the_api_in_either_units(app_on, demo_workspace):
    app = app_on(demo_workspace)
    predicted = demo_workspace.predict("concrete", entered(app))[f"predicted_{STRENGTH}"].iloc[0]
    assert f"{predicted:.3g} MPa" in app.text
    app.set("radio", "Units", "US")
    assert app.widget("number_input", "Portland cement (lb/yd³)").value == pytest.approx(573.09, abs=0.01)
    assert f"{predicted / PSI_MPA:,.0f} psi" in app.text
    app.set("number_input", "Water", 337.11).open("sql").open("predict").set("radio", "Units", "SI")
    assert app.widget("number_input", "Water").value == pytest.approx(200, abs=0.01)
    assert app.widget("number_input", "Portland cement").value == 340


def test_an_untested_mix_is_flagged_and_an_impossible_one_has_no_prediction(app_on, demo_workspace):
    app = app_on(demo_workspace)
    entered(app)
    assert "Outside what was tested" in app.set("number_input", "Water", 420.0).text
    (error,) = app.set("number_input", "Water", -5.0).errors
    assert "Water" in error and "90% of tests" not in app.text


def test_a_sheet_of_mixes_is_predicted_row_by_row(app_on, demo_workspace):
    app = app_on(demo_workspace).open("predict", "concrete", predicting="Many mixes")
    table = app.upload("mixes.csv", SHEET.replace(b"oops", b"41")).page.dataframe[0].value
    assert list(table["mix"]) == ["A", "B", "C"] and table[f"predicted_{STRENGTH}"].notna().all()


@pytest.mark.parametrize(
    ("name", "content"), [("a.xlsx", b"not a workbook"), ("a.csv", b"Cement,Water\n"), ("a.pdf", b"%PDF-1.7")]
)
def test_a_bad_upload_gets_one_message_and_is_not_kept(app_on, empty, name, content):
    (error,) = app_on(empty).upload(name, content).errors
    assert name in error and error != UNEXPECTED
    assert not list(empty.folder.sources.iterdir())


def test_a_sheet_is_added_with_a_constant_and_its_text_stays_text(app_on, empty):
    app = app_on(empty).open("data", "concrete").upload("trials.csv", SHEET.replace(b"oops", b"<i>x</i>"))
    app.set("multiselect", "Constants", ["age_days"]).set("number_input", "Age", 28.0).press(
        "Add this source"
    )
    assert "2 results from 2 rows; 1 in quarantine" in app.text
    assert "&lt;i&gt;x&lt;/i&gt;" in app.markup and "<i>" not in app.markup
    assert "age_days: " in (empty.folder.sources / "trials.yml").read_text(encoding="utf-8")
    app.open("data", data="Sources and quality").set("selectbox", "Source", "trials").press("Remove it")
    assert empty.check().sources.empty


def test_a_unit_in_doubt_is_left_for_the_user_to_choose(app_on, empty):
    sheet = b"Cement (lb/yd3),Water (lb/yd3),fc 7d\n500,280,25\n550,280,27\n600,280,30\n"
    app = app_on(empty).open("data", "concrete").upload("trials.csv", sheet)
    app.set("selectbox", "It holds", STRENGTH)
    assert "MPa or ksi" in app.text and app.widget("button", "Add this source").disabled
    app.set("selectbox", "In", "MPa").press("Add this source")
    assert "3 results from 3 rows" in app.text
    assert "ksi" not in (empty.folder.sources / "trials.yml").read_text(encoding="utf-8")


def test_a_sheet_in_another_encoding_can_be_added(app_on, empty):
    app = app_on(empty).open("data", "concrete")
    app.upload("trials.csv", SHEET.replace(b"\nA,", "\nСмесь,".encode("cp1251")))
    assert "“Encoding”" in app.text and "--encoding" not in app.text
    assert "Смесь" in app.set("text_input", "Encoding", "cp1251").text
    app.press("Add this source")
    assert "encoding: cp1251" in (empty.folder.sources / "trials.yml").read_text(encoding="utf-8")


def test_a_sheet_of_nothing_known_says_why_it_cannot_be_added(app_on, empty):
    app = app_on(empty).open("data", "concrete").upload("stock.csv", b"Shelf,Boxes\n1,20\n2,30\n")
    assert "No column of numbers is known" in app.text and app.widget("button", "Add this source").disabled


def test_remedies_name_controls_that_the_app_has():
    said = "Name yours (--lab), `pozzolan remove a b`, or `pozzolan run`. See `pozzolan export` and a--fix."
    assert for_the_app(said) == (
        "Name yours (“Lab or study”), “Remove it”, or “Run the pipeline”. See `pozzolan export` and a--fix."
    )
    pages = [path for path in files("pozzolan.app").rglob("*.py") if path.name != "remedies.py"]
    code = "".join(path.read_text(encoding="utf-8") for path in pages)
    assert [label for label in CONTROLS.values() if f'"{label}' not in code] == []


def test_a_new_run_is_seen_without_a_restart(app_on, empty, demo_workspace):
    app = app_on(empty).open("predict", "concrete")
    assert "no results yet" in app.text
    shutil.copytree(demo_workspace.folder.models, empty.folder.models, dirs_exist_ok=True)
    shutil.copy(demo_workspace.folder.published, empty.folder.published)
    assert "90% of tests" in app.run().text


def test_a_damaged_warehouse_leaves_the_button_that_rebuilds_it(app_on, empty):
    empty.folder.published.write_bytes(b"damaged" * 2000)
    app = app_on(empty)
    assert "damaged" in app.errors[0] and not app.widget("button", "Run the pipeline").disabled


def test_a_run_that_fails_says_why(app_on, empty):
    empty.folder.factors.write_text("material,price\ncement,cheap\n", encoding="utf-8")
    app = app_on(empty).press("Run the pipeline")
    while "The pipeline is running" in app.run().text:
        time.sleep(0.5)
    assert "did not finish" in app.errors[0] and "factors.csv" in app.page.code[0].value
    assert not empty.folder.published.exists()


def test_a_design_keeps_to_the_form_and_goes_when_the_form_changes(app_on, demo_copy):
    with duckdb.connect(demo_copy.folder.published) as db:
        db.execute("update models set stale = true")
    app = app_on(demo_copy).open("design", "concrete").set("multiselect", "Materials that you", ["slag"])
    app.set("multiselect", "More limits", ["water_binder_ratio"]).set("number_input", "To", 0.5)
    app.set("multiselect", "Materials at your", ["cement"]).set("number_input", "Cement: price", 0.25)
    app.set("number_input", "Compressive strength (MPa), at", 32.0).press("Design")
    design = app.page.session_state["concrete-answer-Design"][1]
    assert design.front["water_binder_ratio"].max() <= 0.5 + 1e-9 and "Slag (kg" not in app.text
    assert f"{STRENGTH}>=32" in design.problem and "cement 0.25" in app.text
    assert "All limits are kept" in app.text and not app.errors
    assert re.search(r'class="notice warning"[^<]*The data has changed', app.markup)
    app.set("number_input", "Compressive strength (MPa), at", 300.0)
    assert "Press Design again" in app.text and not app.page.download_button
    (error,) = app.press("Design").errors
    assert "300" in error and "--" not in error and "`" not in error


def test_next_mixes_come_with_a_sheet_to_fill_in(app_on, demo_copy):
    app = app_on(demo_copy).open("design", "lc3", designing="Next mixes to test")
    app.set("number_input", "How many", 2).press("Suggest")
    assert not app.errors and app.widget("download_button", "Sheet to fill in")
    assert app.page.session_state["lc3-answer-Suggest"][1].sheet["mix"].nunique() == 2


def test_models_shows_both_errors_and_what_drives_the_property(app_on, demo_copy):
    app = app_on(demo_copy).open("models", "geopolymer")
    scores = demo_copy.results("geopolymer", STRENGTH)["model_scores"].query("model == 'default'")
    assert all(f"Off by {error:.2g} MPa" in app.text for error in scores["mae"])
    assert "Water/binder" in app.open("models", topic="What drives it").text
    assert "paper effort" in app.open("models", topic="Published protocol").text and not app.errors


def test_the_console_reads_the_warehouse_and_nothing_else(app_on, demo_copy):
    app = app_on(demo_copy).open("sql")
    assert len(app.page.dataframe[0].value) == len(demo_copy.query("from sources"))
    for query in ("drop table concrete", f"from read_csv('{demo_copy.folder.factors}')", "selec 1", ""):
        app.widget("text_area", "Query").set_value(query)
        (error,) = app.press("Run query").errors
        assert error != UNEXPECTED and not app.page.dataframe


def test_the_console_stops_reading_an_endless_result(app_on, demo_workspace):
    app = app_on(demo_workspace).open("sql")
    app.widget("text_area", "Query").set_value("from range(1e12::bigint)")
    assert "More than 100,000 rows" in app.press("Run query").text and not app.page.download_button
    assert app.page.dataframe[0].value["range"].tolist() == list(range(MOST_ROWS_SHOWN))
    app.widget("text_area", "Query").set_value("from range(1000000) where range % 50000 = 49999")
    assert "20 rows." in app.press("Run query").text and app.page.download_button


def test_a_page_of_another_origin_makes_streamlit_open_no_socket(monkeypatch):
    from streamlit.web.server.server_util import is_url_from_allowed_origins

    from pozzolan.app.__main__ import stop_address_lookups

    opened = []

    def refuse(*arguments, **options):
        opened.append(arguments)
        raise OSError("No sockets in this test")

    monkeypatch.setattr(socket, "socket", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    stop_address_lookups()
    assert not is_url_from_allowed_origins("http://elsewhere.invalid")
    assert opened == []
