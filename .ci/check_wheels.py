"""Every dependency has a wheel for each system and Python that we support, so nobody needs a compiler."""

import subprocess
import sys
from itertools import product
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
SYSTEMS = "x86_64-manylinux_2_28", "aarch64-manylinux_2_28", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"
PYTHONS = "3.11", "3.12", "3.13", "3.14"


def has_wheels(system, python):
    resolve = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", PROJECT / "pyproject.toml"]
    target = ["--python", sys.executable, "--python-platform", system, "--python-version", python]
    found = subprocess.run([*resolve, *target, "--only-binary", ":all:"], stdout=subprocess.DEVNULL)
    print(f"{system}, Python {python}: {'MISSING' if found.returncode else 'all there'}", flush=True)
    return not found.returncode


results = [has_wheels(*target) for target in product(SYSTEMS, PYTHONS)]
sys.exit(not all(results))
