import matplotlib as mpl
import pandas as pd
from matplotlib.figure import Figure

from ml.papers.stage import study
from ml.plots import explanation, papers
from ml.plots.layout import panels
from ml.plots.plot import Plot
from schemas.families import FAMILIES

STRENGTH = "compressive_strength_mpa"


def drawn(plots, name):
    figure = Figure(layout="constrained")
    next(plot for plot in plots if plot.name == name).draw(figure)
    return figure


def test_rows_that_are_not_learned_from_are_not_plotted_among_those_that_are(made_up, tmp_path):
    dataset = made_up()
    tables = study(dataset, STRENGTH, "standard", 0, None, tmp_path, print).tables
    tables["rows"] = dataset.rows.assign(trainable=dataset.rows.index < 30)
    figure = drawn(papers.plots(tables, dataset.family, STRENGTH), "feature_scatter")
    assert figure.axes[0].lines[0].get_ydata().tolist() == dataset.rows[STRENGTH][:30].tolist()


def test_a_waterfall_shows_the_steps_of_a_target_with_small_values():
    values = pd.DataFrame({"feature": ["age_days", "air_pct"], "shap": [0.0312, -0.004], "value": 2.0})
    values = values.assign(record_id="a:1", value_text=None, base=0.1, predicted=0.1272)
    importance = values.assign(mean_abs_shap=values["shap"].abs(), interacts_with=None)
    tables = {"shap_values": values, "shap_importance": importance}
    figure = drawn(explanation.plots(tables, FAMILIES["concrete"], STRENGTH), "shap_waterfall")
    assert [text.get_text() for text in figure.axes[0].texts] == ["+0.0312", "-0.0040"]


def test_every_column_of_panels_ends_with_a_labelled_axis():
    labelled = [bool(axes.get_xticklabels()) for axes in panels(Figure(), 6, sharex=True)]
    assert labelled == [False, False, True, True, True, True]


def test_a_users_matplotlib_settings_do_not_change_a_figure():
    plot = Plot("line", "Line", "", lambda figure: figure.subplots().plot([1, 2]))
    plain = plot.render("png")
    with mpl.rc_context({"axes.facecolor": "black", "text.usetex": True}):
        assert plot.render("png") == plain
    assert plain.startswith(b"\x89PNG")
