import json
from datetime import date
from decimal import Decimal

import numpy as np
import pytest

from pozzolan import PozzolanError
from pozzolan.cli.options import Format
from pozzolan.cli.output import show_rows


def test_json_is_strict_at_any_depth(capsys):
    row = [np.nan, Decimal("1.5"), [np.inf, 2.0], {"low": np.nan}, np.array([1, np.nan]), date(2024, 3, 1)]
    show_rows(list("abcdef"), [row], Format.json)
    assert json.loads(capsys.readouterr().out) == [
        {"a": None, "b": 1.5, "c": [None, 2.0], "d": {"low": None}, "e": [1, None], "f": "2024-03-01"}
    ]


def test_json_does_not_lose_a_column_of_the_same_name():
    with pytest.raises(PozzolanError, match="'source'"):
        show_rows(["source", "source"], [["a", "b"]], Format.json)
