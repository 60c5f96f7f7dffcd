"""Following a page of the manual as it is written."""

import re
import shlex
import subprocess
from pathlib import Path

from tests.pipeline.lab import COMMAND

ROOT = Path(__file__).parents[1]


def follow(page):
    """Runs the page's Python and its `pozzolan` lines in order, but for the servers, which never end."""
    text = (ROOT / page).read_text(encoding="utf-8")
    names, printed = {}, []
    for language, block in re.findall(r"```(sh|python)\n(.*?)```", text, re.DOTALL):
        if language == "python":
            exec(block, names)
            continue
        for words in (shlex.split(line, comments=True) for line in block.splitlines()):
            if words[:1] == ["pozzolan"] and words[1] not in ("app", "ui"):
                finished = subprocess.run([*COMMAND, *words[1:]], capture_output=True, encoding="utf-8")
                assert finished.returncode == 0, (words, finished.stderr)
                printed.append(finished.stdout)
    return printed
