import re
from html.parser import HTMLParser
from urllib.parse import unquote

import duckdb
import pandas as pd
import pytest

from ml.plots.plot import Plot
from pozzolan.report.display import Units, number
from pozzolan.report.recipes import side_by_side
from schemas.families import FAMILIES

MARKUP = '<script>alert(1)</script><img src="x.png">'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.pieces = [], []
        self.feed(path.read_text(encoding="utf-8"))
        self.text = " ".join(" ".join(self.pieces).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.pieces.append(data)

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.tags if attribute in attributes]


def change(workspace, *statements):
    with duckdb.connect(workspace.folder.published) as db:
        for statement in statements:
            db.execute(statement)


@pytest.fixture
def drawn(monkeypatch):
    """The names of the plots that are drawn, in this process."""
    names, render = [], Plot.render
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    monkeypatch.setattr(Plot, "render", lambda plot, *given: names.append(plot.name) or render(plot, *given))
    return names


def test_the_report_stands_alone_and_leads_with_what_to_act_on(demo_workspace):
    path = demo_workspace.folder.reports / "report.html"
    page = Page(path)
    headings = ("How good the model", "What drives it", "Recommended mixes", "Held-out error", "Quarantine")
    places = [page.text.index(heading) for heading in (*headings, "Sources and credits")]
    assert places == sorted(places)
    assert all(link.startswith("#") for link in page.values("href"))
    images = page.values("src")
    assert images and all(
        image.startswith("data:") and "Simulated data" in unquote(image) for image in images
    )
    assert path.stat().st_size < 8e6
    knee = demo_workspace.query("from designs where family = 'concrete' and pick like '%knee%'").iloc[0]
    assert number(knee["coarse_aggregate_kg_m3"], 4) in page.text.partition("Coarse aggregate (kg/m³)")[2]


def test_only_figures_whose_data_changed_are_drawn_again(demo_copy, drawn):
    demo_copy.report()
    drawn.clear()
    kept = len(list((demo_copy.folder.build / "figures").iterdir()))
    change(demo_copy, "update designs set cost_per_m3 = cost_per_m3 + 1 where family = 'lc3'")
    demo_copy.report()
    assert drawn == ["design_front"]
    assert len(list((demo_copy.folder.build / "figures").iterdir())) == kept


def test_text_from_a_users_file_stays_text(demo_copy):
    change(
        demo_copy,
        f"update raw.sources set credit = '{MARKUP}', url = 'javascript:alert(1)'",
        f"update raw.quarantine set text = '{MARKUP}'",
        f"update design_assumptions set assumption = '{MARKUP}'",
    )
    page = Page(demo_copy.report())
    assert page.text.count(MARKUP) > 3 and "javascript:alert(1)" in page.text
    assert [tag for tag, _ in page.tags].count("script") == 1
    assert all(re.match("#|data:", address) for address in page.values("href") + page.values("src"))


def test_untrained_and_empty_families_say_what_to_do(demo_copy):
    change(demo_copy, "delete from models", "delete from pipeline.stages", "delete from run_notes")
    assert Page(demo_copy.report()).text.count("no model is trained yet") == len(FAMILIES)
    change(demo_copy, "delete from raw.sources")
    assert "There are no records yet" in Page(demo_copy.report()).text


def test_a_useless_or_stale_model_is_said_to_be_so(demo_copy):
    change(demo_copy, "update model_cards set better_than_mean = false", "update models set stale = true")
    text = Page(demo_copy.report()).text
    assert "do not rely on it" in text and "The data has changed" in text
    assert "Usual effect" not in text


def test_a_recipe_in_us_units():
    mix = {"design": 3, "pick": "lowest-carbon", "cement_kg_m3": 300.0, "slag_kg_m3": 0.0}
    mix |= {
        "curing_temperature_c": 20.0,
        "cost_per_m3": 100.0,
        "probability": 0.8996,
        "cement_water_ratio": 2.0,
    }
    mix |= {
        f"{end}_compressive_strength_mpa": mpa
        for end, mpa in (("predicted", 40), ("lower", 30), ("upper", 50))
    }
    recipes = side_by_side(pd.DataFrame([mix]), FAMILIES["concrete"], Units(us=True))
    assert recipes.names == ["Mix 3: lowest carbon"] and recipes.conditions == "Curing temperature 68 °F"
    assert [*recipes.groups.values()] == [
        {"Portland cement (lb/yd³)": ["505.7"]},
        {
            "Compressive strength (psi)": ["5,802 (4,351\xa0to\xa07,252)"],
            "Chance of meeting the limits": ["89%"],
        },
        {"Cost per yd³": ["76.5"]},
        {"Cement/water": ["2"]},
    ]
