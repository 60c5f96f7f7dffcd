"""After a fault the user's files are untouched, what is published agrees, and the next run recovers."""

import os
import signal
import subprocess
from functools import partial

import pytest

import pozzolan
from schemas.errors import PozzolanError
from tests.pipeline.lab import COMMAND, change_concrete, command, own_files, published

posix = pytest.mark.skipif(os.name != "posix", reason="uses POSIX signals, limits or permissions")
RUN = ("run", "--effort", "quick")


def start(lab, *arguments):
    line = [*COMMAND, *RUN, *arguments, "-w", lab.path]
    return subprocess.Popen(
        line, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, start_new_session=True
    )


def interrupt(lab, step, how):
    with start(lab) as run:
        assert any(step in line for line in run.stderr), f"the run never reached {step}"
        os.killpg(run.pid, how)
        return run.stderr.read(), run.wait()


def assert_clear_refusal(finished, words):
    assert finished.returncode == 2
    assert words in finished.stderr
    assert "Traceback" not in finished.stderr


@posix
def test_a_run_stopped_at_any_stage_leaves_the_last_good_pair(lab):
    before = published(lab)
    change_concrete(lab)
    files = own_files(lab)
    for step, how in (
        ("concrete: reading", signal.SIGKILL),
        ("Harmonising", signal.SIGINT),
        ("training compressive", signal.SIGINT),
        ("training chloride", signal.SIGKILL),
    ):
        said, status = interrupt(lab, step, how)
        assert published(lab) == before
        assert how == signal.SIGKILL or (status == 130 and "Traceback" not in said and "Stopped" in said), (
            said
        )
    interrupt(lab, "Publishing", signal.SIGKILL)
    during = published(lab)
    lab.run(effort="quick")
    assert published(lab) != before
    assert during in (before, published(lab))
    assert own_files(lab) == files


@posix
def test_a_full_disk_publishes_nothing(lab):
    import resource

    before = published(lab)
    change_concrete(lab)
    files = own_files(lab)
    # Writes fail once a file passes this size, as they do when a disk fills.
    for room in (50_000, lab.folder.published.stat().st_size // 2):
        full = command(lab, *RUN, preexec_fn=partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room)))
        assert_clear_refusal(full, "File too large")
        assert (published(lab), own_files(lab)) == (before, files)
    lab.run(effort="quick")
    assert published(lab) != before


@posix
def test_a_read_only_workspace_can_be_queried_and_refuses_to_run(lab):
    change_concrete(lab)
    subprocess.run(["chmod", "-R", "a-w", lab.path], check=True)
    # Permissions do not bind root until it gives up that privilege.
    prefix = (
        ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    )
    try:
        assert command(lab, "sql", "from concrete", prefix=prefix).returncode == 0
        assert_clear_refusal(command(lab, *RUN, prefix=prefix), "Permission denied")
    finally:
        subprocess.run(["chmod", "-R", "u+w", lab.path], check=True)


def test_two_runs_at_once_both_end_well(lab):
    before = published(lab)[0]
    change_concrete(lab)
    runs = [start(lab, "--until", "warehouse") for _ in range(2)]
    said = "".join(run.communicate()[1] for run in runs)
    assert [run.returncode for run in runs] == [0, 0], said
    assert "waiting for it" in said
    assert "older than the data" in said
    assert published(lab)[0] > before


def test_damaged_databases_and_models_say_so_and_are_rebuilt(lab):
    before = published(lab)
    for file in lab.folder.models.glob("*/*"):
        file.write_bytes(file.read_bytes()[:50])
    assert_clear_refusal(command(lab, "predict", "concrete", str(lab.folder.sources / "a.csv")), "Retrain")
    with lab.folder.private.open("r+b") as private:
        private.seek(20_000)
        private.write(b"\xff" * (lab.folder.private.stat().st_size // 2))
    for file in (lab.folder.published, *lab.folder.build.glob("dagster/history/runs.db")):
        file.write_bytes(b"not a database" * 1000)
    assert_clear_refusal(command(lab, "sql", "from concrete"), "damaged")
    lab.run(effort="quick")
    assert published(lab) == before


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("format_version: 2\nnew_thing: 1", "Upgrade Pozzolan"),
        ("format_version: [", "not valid YAML"),
        ("", "format_version"),
        ("format_version: 1\nfields: [{name: 'x\"; drop', families: [lc3]}]", "fields.0.name"),
        ("format_version: 1\nfields: [{name: age_days, families: [lc3]}]", "already has"),
    ],
)
def test_settings_that_cannot_be_used_are_refused_and_left_alone(tmp_path, settings, words):
    (tmp_path / "pozzolan.yml").write_text(settings)
    with pytest.raises(PozzolanError, match=words):
        pozzolan.open(tmp_path).run()
    assert (tmp_path / "pozzolan.yml").read_text() == settings
