"""The program that runs dbt: it parses the project at once, then waits on standard input for one command.

It is a process of its own because dbt never lets go of the database.
"""

import gc
import json
import sys
from pathlib import Path

from filelock import FileLock

PARSED = "The project is parsed."


def main(manifest: Path) -> int | str:
    """The exit status, or the error that stopped dbt, which then is the last line that it prints."""
    gc.disable()  # dbt is short-lived and makes many objects, so collecting only costs time
    from dbt.cli.main import dbtRunner

    with FileLock(manifest.with_name("parse.lock")):
        is_new = not manifest.exists()
        outcome = dbtRunner().invoke(["parse"], write_json=is_new)
        if outcome.success and is_new:
            for outdated in manifest.parent.glob("manifest-*.json"):
                outdated.unlink()
            manifest.with_name("manifest.json").replace(manifest)
    if outcome.success:
        print(PARSED, flush=True)
        outcome = dbtRunner(outcome.result).invoke(json.loads(input()))  # type: ignore[arg-type]
    gc.freeze()
    return " ".join(str(outcome.exception).split()) if outcome.exception else int(not outcome.success)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
