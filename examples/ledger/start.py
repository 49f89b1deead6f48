"""Installs and builds what the ledger needs, and shows it in the preview. Arguments go to the server."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
REPOSITORY = FOLDER.parent.parent


def python_with_package() -> Path:
    environment = FOLDER / "dist/venv"
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(environment, with_pip=True)
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", str(REPOSITORY / "python")]
    subprocess.run([python, *install], check=True)
    return python


def command() -> list[str]:
    if shutil.which("cargo-mcp-widget"):
        return ["cargo-mcp-widget", "mcp-widget"]
    manifest = str(REPOSITORY / "Cargo.toml")
    return ["cargo", "run", "--quiet", "--manifest-path", manifest, "--package", "cargo-mcp-widget", "--", "mcp-widget"]


def main() -> None:
    server = [str(python_with_package()), str(FOLDER / "server.py"), *sys.argv[1:]]
    subprocess.run([*command(), "build", "-p", "ledger-widget", "--out", "dist/ledger.html"], cwd=FOLDER, check=True)
    # Inside the repository, `dev` would build a draft of each of its widgets first.
    # After Ctrl-C it may still be running, and Windows cannot remove the folder in which a process runs.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as elsewhere:
        port = os.environ.get("PORT", "3000")
        with subprocess.Popen([*command(), "dev", "--port", port, "--", *server], cwd=elsewhere) as preview:
            signal.signal(signal.SIGTERM, lambda *_: preview.terminate())
            sys.exit(preview.wait())


try:
    main()
except KeyboardInterrupt:
    pass
except subprocess.CalledProcessError as error:
    sys.exit(error.returncode)
