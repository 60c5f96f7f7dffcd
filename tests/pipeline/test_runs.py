import json
import os
import re
import signal
import subprocess
import sys

import duckdb
import pytest
from pandas.testing import assert_frame_equal

from schemas.errors import PozzolanError
from tests.pipeline.lab import change_concrete, command, make_lab, published, records, write_source


def test_the_demo_gives_every_family_scores_explanations_and_designs(demo_workspace):
    for table in ("model_scores", "predictions", "shap_values", "designs", "sources"):
        found = demo_workspace.query(f"select family, bool_and(simulated) as marked from {table} group by 1")
        assert set(found["family"]) == set(demo_workspace.folder.families)
        assert found["marked"].all()
    assert "imulated" in (demo_workspace.folder.reports / "report.html").read_text(encoding="utf-8")


def test_a_target_with_too_little_data_is_skipped_and_the_labs_own_is_modelled(lab):
    summary = lab.run(effort="quick")
    assert summary.rebuilt == ()
    assert any(line.startswith("lc3") and "6 mixes" in line for line in summary.left_out)
    assert set(lab.models("concrete")) == {"compressive_strength_mpa", "chloride_mm2_year"}


def test_changed_prices_change_the_designs_and_retrain_nothing(lab):
    before, cost = published(lab), lab.query("select min(cost_per_m3) from designs").iat[0, 0]
    factors = lab.folder.factors.read_text(encoding="utf-8")
    dearer = re.sub(r"(?m)^(water,[^\d]*)[\d.]+", r"\g<1>9", factors, count=1)
    lab.folder.factors.write_text(dearer, encoding="utf-8")
    steps, on_terminate = [], signal.getsignal(signal.SIGTERM)
    lab.run(effort="quick", progress=steps.append)
    assert not [step for step in steps if re.search("reading|training|explaining", step)]
    assert signal.getsignal(signal.SIGTERM) == on_terminate
    assert published(lab) == before
    assert lab.query("select min(cost_per_m3) from designs").iat[0, 0] > cost


def test_a_changed_source_rebuilds_only_its_family_while_a_reader_holds_the_warehouse(lab):
    hostile = "o'brien {{ 1 + 1 }} <script>"[: None if os.name == "posix" else 19]
    write_source(
        lab, hostile, "lc3", records("lc3", "simulated lab B").head(1).assign(mix="'); drop table lc3; --")
    )
    (lab.folder.sources / "broken.yml").write_text("family: lc3\nfile: absent.csv\n")
    hold = "import duckdb, sys; db = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    steps = []
    with subprocess.Popen([sys.executable, "-c", hold, lab.folder.published], **pipes) as reader:
        reader.stdout.readline()
        assert len(lab.query("from lc3")) == 6
        summary = lab.run(effort="quick", progress=steps.append)
        reader.communicate(b"\n")
    assert not [step for step in steps if re.match("concrete: (reading|training|designing)", step)]
    assert lab.query("select mix from lc3 where source = ?", [hostile]).iat[0, 0] == "'); drop table lc3; --"
    assert any("broken was left out" in line and "absent.csv" in line for line in summary.left_out)
    (lab.folder.sources / "broken.yml").unlink()
    assert lab.run(until="warehouse").rebuilt == ("lc3",)


def test_a_failed_check_stops_only_its_family(lab):
    before = published(lab)
    with duckdb.connect(lab.folder.private) as db:
        db.execute("update raw.concrete_records set specimen_shape = 'egg' where source = 'a'")
    change_concrete(lab)
    write_source(lab, "clay", "lc3", records("lc3", "simulated lab A").head(7))
    with pytest.raises(PozzolanError, match="concrete"):
        lab.run(effort="quick")
    assert published(lab) == before
    assert len(lab.query("from lc3")) == 7
    assert len(lab.query("from duckdb_columns() where table_name = 'concrete' and comment like 'Age%'")) == 1


def test_results_do_not_depend_on_the_order_of_sources_or_the_cores(built_lab, tmp_path):
    other = make_lab(tmp_path / "other", sources=("clay", "b"))
    other.run(until="warehouse")
    make_lab(other.path, sources=("a",))
    finished = command(other, "run", "--effort", "quick", env=os.environ | {"LOKY_MAX_CPU_COUNT": "1"})
    assert finished.returncode == 0, finished.stderr
    for table in ("concrete", "model_scores", "predictions", "shap_values", "designs"):
        query = f"from {table} order by all"
        assert_frame_equal(other.query(query), built_lab.query(query), check_exact=True)


def test_sql_prints_only_data_and_cannot_write_or_read_other_files(built_lab, tmp_path):
    assert json.loads(
        command(built_lab, "sql", "select count(*) as n from lc3", "--format", "json").stdout
    ) == [{"n": 6}]
    assert (
        command(built_lab, "sql", "select '=1+1' as t, -2 as n", "--format", "csv").stdout
        == "t,n\n'=1+1,-2\n"
    )
    assert built_lab.query("pivot (select study from lc3) on study").to_dict("list") == {
        "simulated lab A": [6]
    }
    mistake = command(built_lab, "sql", "from nowhere")
    assert (mistake.returncode, mistake.stdout, "Traceback" in mistake.stderr) == (2, "", False)
    for query in (
        "drop table lc3",
        "select 1; select 2",
        "create table wide as pivot lc3 on study",
        f"copy (pivot lc3 on study) to '{tmp_path / 'out.csv'}'",
        f"copy lc3 to '{tmp_path / 'out.csv'}'",
        f"explain analyze copy lc3 to '{tmp_path / 'out.csv'}'",
        f"from read_csv('{built_lab.folder.factors}')",
    ):
        with pytest.raises(PozzolanError):
            built_lab.query(query)
    assert not (tmp_path / "out.csv").exists()


def test_the_command_line_starts_without_the_heavy_libraries():
    script = "import sys, pozzolan.cli.main; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"pandas", "numpy", "pydantic", "sklearn", "dagster", "matplotlib", "pyarrow"}
