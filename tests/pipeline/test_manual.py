"""The manual's commands, run as written."""

import re
from pathlib import Path

import pandas as pd
import pytest

from tests.manual import ROOT, follow

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_tutorial_leads_from_a_sheet_to_a_batch_sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    follow("docs/tutorial.md")
    batch = pd.read_excel("trial.xlsx", engine="calamine")
    assert "Portland cement" in batch.to_numpy()
    assert len(pd.read_csv("next.csv")) >= 4


@pytest.mark.parametrize("page", ["README.md", "docs/operating.md"])
def test_commands_on_the_demo(page, demo_copy, monkeypatch):
    monkeypatch.chdir(demo_copy.path.parent)
    assert any(follow(page))


def test_the_designers_page(demo_copy, monkeypatch):
    monkeypatch.chdir(demo_copy.path)
    assert "Chance of meeting" in follow("docs/design.md")[0]
    assert Path("batch.xlsx").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
