import pytest

from pozzolan import PozzolanError
from tests.curating.records import records_of

HEADER = "Mix,Cement (kg/m3),Water (kg/m3),Age (d),Strength (MPa)"
FIRST, SECOND = (HEADER, "a,350,175,28,40"), (HEADER, "a,350,175,28,44")


def contents(workspace):
    files = (path for path in workspace.folder.sources.rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files}


def strength(workspace, name="sheet"):
    return records_of(workspace, name)["compressive_strength_mpa"].tolist()


def test_add_copies_the_file_and_accounts_for_its_rows(workspace, sheet):
    path = sheet(*FIRST, "b,380,170,28,lots")
    check = workspace.add(path, "concrete", credit="A: lab #1")
    assert (workspace.folder.sources / "sheet.csv").read_bytes() == path.read_bytes()
    assert check.sources.loc[0, ["rows_read", "rows_kept", "rows_quarantined"]].tolist() == [3, 1, 1]
    assert check.quarantine.loc[0, ["cell", "text"]].tolist() == ["E3", "lots"]


def test_add_overwrites_nothing(workspace, sheet):
    (workspace.folder.sources / "sheet.csv").write_text("not a source yet", encoding="utf-8")
    workspace.add(sheet(*FIRST), "concrete")
    before = contents(workspace)
    assert b"not a source yet" in before.values()
    with pytest.raises(PozzolanError, match="pozzolan replace sheet"):
        workspace.add(sheet(*SECOND), "concrete", name="SHEET")
    assert contents(workspace) == before


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("../../x", "x"),
        ("a'; {{ b }}", "a_b"),
        ("CON", "CON_data"),
        ("overrules", "overrules_data"),
        ("béton-1", "béton-1"),
        ("..", "source"),
    ],
)
def test_names_are_plain_file_names(workspace, sheet, name, safe):
    workspace.add(sheet(*FIRST), "concrete", name=name)
    assert sorted(path.name for path in contents(workspace)) == [f"{safe}.csv", f"{safe}.yml"]


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        ((HEADER,), {}, "no rows"),
        (("colour,weight", "red,5"), {"constants": {"age_day": 28}}, "Did you mean age_days"),
        (FIRST, {"columns": {"Sand": "fine_aggregate_kg_m3"}}, "no column 'Sand'"),
        (FIRST, {"columns": {"Strength": ("compressive_strength_mpa", "kg")}}, "cannot be in kg"),
        (FIRST, {"sheet": "Two"}, "nothing on a sheet 'Two'"),
    ],
)
def test_a_refused_file_leaves_nothing_behind(workspace, sheet, lines, options, message):
    with pytest.raises(PozzolanError, match=message):
        workspace.add(sheet(*lines), "concrete", **options)
    assert contents(workspace) == {}


def test_corrections_overrule_the_draft(workspace, sheet):
    path = sheet("Mix,Cement (kg/m3),Water (kg/m3),Early,Late", "a,350,175,3000,5000")
    psi = ("compressive_strength_mpa", "psi")
    workspace.add(
        path,
        "concrete",
        columns={"Early": (*psi, 7), "Late": (*psi, 28), "Water": None},
        constants={"specimen_size_mm": "4 in"},
    )
    records = records_of(workspace)
    assert "water_kg_m3" not in records
    assert records[["age_days", "specimen_size_mm"]].values.tolist() == [[7, 101.6], [28, 101.6]]
    assert strength(workspace) == pytest.approx([20.68, 34.47], abs=0.01)


def test_replace_keeps_the_mapping_and_can_be_undone(workspace, sheet):
    workspace.add(sheet(*FIRST), "concrete")
    mapping = workspace.folder.sources / "sheet.yml"
    mapping.write_text(mapping.read_text(encoding="utf-8") + "# my note\n", encoding="utf-8")
    workspace.replace("sheet", sheet(*(line.replace(",", "\t") for line in SECOND), name="fixed.tsv"))
    assert strength(workspace) == [44]
    assert mapping.read_text(encoding="utf-8").endswith("# my note\n")
    workspace.restore("sheet")
    assert strength(workspace) == [40]
    workspace.restore("sheet")
    assert strength(workspace) == [44]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (("Mix,Other", "a,1"), "has no column"),
        (("Mix,Cement,Strength (MPa)", "a,350,4000"), "Every row would be quarantined"),
        (("Mix,Cement (lb/yd3),Strength (MPa)", "a,590,40"), "now in lb/yd³"),
        (("Mix,Cement,Slag (kg/m3),Strength (MPa)", "a,250,100,40"), "new column 'Slag"),
    ],
)
def test_replace_refuses_a_file_that_the_mapping_would_misread(workspace, sheet, lines, message):
    workspace.add(sheet("Mix,Cement,Strength (MPa)", "a,350,40"), "concrete")
    before = contents(workspace)
    with pytest.raises(PozzolanError, match=f"{message}.*\nsheet was not changed"):
        workspace.replace("sheet", sheet(*lines))
    assert contents(workspace) == before


def test_remove_can_be_undone_and_spares_a_shared_file(workspace, sheet):
    workspace.add(sheet(*FIRST), "concrete")
    workspace.add(workspace.folder.sources / "sheet.csv", "lc3", name="twin")
    before = contents(workspace)
    workspace.remove("sheet")
    assert workspace.check().sources["source"].tolist() == ["twin"]
    assert strength(workspace, "twin") == [40]
    workspace.restore("sheet")
    assert contents(workspace) == before


def test_a_broken_source_is_reported_beside_the_good_ones_and_can_be_removed(workspace, sheet):
    workspace.add(sheet(*FIRST), "concrete")
    (workspace.folder.sources / "broken.yml").write_text("family: [", encoding="utf-8")
    sources = workspace.check().sources
    assert sources["error"].notna().tolist() == [True, False]
    assert (workspace.remove("broken") / "broken.yml").read_text(encoding="utf-8") == "family: ["
    with pytest.raises(PozzolanError, match="Did you mean sheet"):
        workspace.remove("../sheet")


def test_overrules_are_appended_in_the_form_that_a_run_loads(workspace, sheet):
    import duckdb

    from warehouse.overrules import load_overrules

    workspace.add(sheet(*FIRST), "concrete")
    workspace.overrule("sheet", "outlier", mix="-10%, dry", result=40.0, reason="=checked")
    workspace.overrule("sheet", "duplicate")
    with pytest.raises(PozzolanError, match="Choose from"):
        workspace.overrule("sheet", "impossible_value")
    with duckdb.connect() as db:
        load_overrules(db.execute("create schema raw"), workspace.folder)
        rows = db.execute("select flag, mix, result from raw.overrules order by line").fetchall()
    assert rows == [("outlier", "-10%, dry", 40), ("duplicate", None, None)]


def test_an_overrule_for_a_mix_that_was_not_flagged_is_refused(demo_copy):
    with pytest.raises(PozzolanError, match="no mix 'typo'"):
        demo_copy.overrule("simulated_lc3_lab_a", "outlier", mix="typo")


def test_check_leaves_out_what_a_run_would(workspace, sheet):
    workspace.add(sheet(*FIRST), "concrete")
    mapping = workspace.folder.sources / "sheet.yml"
    mapping.rename(mapping.with_suffix(".yaml"))
    assert workspace.check().errors == ["Rename sheet.yaml to end in .yml."]
