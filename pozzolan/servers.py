"""Starting the web app and the Dagster UI, on loopback and without telemetry."""

import os
import signal
import socket
import subprocess
import sys

from dagster_project.instance import dagster_home
from schemas.errors import PozzolanError
from warehouse.folder import Folder

LOOPBACK = "127.0.0.1"


def serve_app(folder: Folder, port: int) -> int:
    return _serve(["pozzolan.app", f"--server.address={LOOPBACK}", f"--server.port={port}"], folder, port)


def serve_dagster(folder: Folder, port: int) -> int:
    arguments = ["dagster", "dev", "-m", "pozzolan.definitions", "-h", LOOPBACK, "-p", str(port)]
    home = dagster_home(folder)
    quiet = "ignore:Function `dev_command` is superseded"  # by `dg dev`, which is another package
    # Dagster imports from its working folder, which should not be one that holds the user's scripts.
    arguments += ["-d", str(home), "--log-level", "warning"]
    return _serve(arguments, folder, port, DAGSTER_HOME=str(home), PYTHONWARNINGS=quiet)


def _serve(arguments: list[str], folder: Folder, port: int, **environment: str) -> int:
    with socket.socket() as probe:
        if probe.connect_ex((LOOPBACK, port)) == 0:
            raise PozzolanError(f"Port {port} is in use. Choose another with --port.")
    print(f"Starting at http://{LOOPBACK}:{port} (Ctrl-C stops it)", file=sys.stderr, flush=True)
    environment = {**os.environ, "POZZOLAN_WORKSPACE": str(folder.root), **environment}
    with subprocess.Popen([sys.executable, "-P", "-m", *arguments], env=environment) as server:
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
        try:
            return server.wait()
        except KeyboardInterrupt:  # the terminal has told the server too
            server.wait()
            return 0
