"""Install the wheel in a clean environment and use it as a user would, away from the checkout.

Give another requirement, such as git+file:///path/to/clone, to check that way of installing instead.
"""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import venv
from contextlib import suppress
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
ASSETS = b'{"query": "{assetNodes {id}}"}'
# Permissions do not bind root until it gives up that privilege.
AS_USER = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []


def check_server(pozzolan, command, path, expected, body=None):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    request = urllib.request.Request(
        f"http://127.0.0.1:{port}/{path}", body, {"Content-Type": "application/json"}
    )
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([*pozzolan, command, "--port", str(port), "-w", "demo"]) as server:
        try:
            for _ in range(120):
                time.sleep(1)
                with suppress(OSError):
                    if expected in direct.open(request, timeout=30).read():
                        return
            sys.exit(f"`pozzolan {command}` did not come up.")
        finally:
            server.terminate()
            try:
                server.wait(60)
            finally:
                server.kill()


with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
    place = Path(scratch) / "béton armé"
    environment = place / "env"
    venv.create(environment, with_pip=True)
    pip = [environment / "bin" / "python", "-m", "pip", "--quiet"]
    if not (requirement := sys.argv[1:]):
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", place, CHECKOUT], check=True)
        requirement = list(place.glob("*.whl"))
    subprocess.run([*pip, "install", "--constraint", CHECKOUT / "constraints.txt", *requirement], check=True)
    subprocess.run(["chmod", "-R", "a-w", environment], check=True)
    os.chdir(place)
    pozzolan = [*AS_USER, environment / "bin" / "pozzolan"]
    subprocess.run([*pozzolan, "demo", "--effort", "quick"], check=True)
    check_server(pozzolan, "ui", "graphql", b"published_warehouse", ASSETS)
    os.environ["STREAMLIT_SERVER_SCRIPT_HEALTH_CHECK_ENABLED"] = "true"  # so that the check draws the page
    check_server(pozzolan, "app", "_stcore/script-health-check", b"ok")
    os.chdir(CHECKOUT)
print("The installed package works.")
