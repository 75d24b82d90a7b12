"""Install rarelex as its users do, outside the checkout, and run the demo. It needs uv beside this Python.

The last commit's git URL is tried with the newest dependencies, and the wheel with the lowest that
pyproject.toml allows.
"""

import contextlib
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent
# The demo reads no documents and serves no page, so it would not notice a name that a library lacks.
IMPORT_ALL = """
import importlib, pkgutil, rarelex
extras = "dask distributed huggingface_hub sentence_transformers torch tqdm transformers triton".split()
for module in pkgutil.walk_packages(rarelex.__path__, "rarelex."):
    try:
        importlib.import_module(module.name)
    except (ModuleNotFoundError, rarelex.RarelexError) as error:
        missing = getattr(error, "name", None) or getattr(error.__context__, "name", None)
        assert missing in extras, (module.name, error)
"""


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def uv(*arguments):
    return run(sys.executable, "-m", "uv", *arguments)


def check_demo(package, resolution):
    tools = Path(resolution, "Scripts" if os.name == "nt" else "bin").resolve()
    uv("venv", "--quiet", "--python", sys.executable, resolution)
    install = "pip", "install", "--quiet", "--python", Path(resolution).resolve()
    needs = "--only-binary", ":all:", "--requirements", PROJECT / "pyproject.toml"
    uv(*install, "--resolution", resolution, *needs)
    uv(*install, package)
    installed = {
        line.partition("==")[0] for line in uv("pip", "freeze", "--quiet", "--python", resolution).split()
    }
    assert "numpy" in installed and not installed & {"torch", "dask"}, "the base install must stay light"
    run(tools / "python", "-c", IMPORT_ALL)
    demo = run(tools / "rarelex", "demo")
    print(f"{package}, with the {resolution} versions:\n{demo}", flush=True)
    assert "P@1" in demo


with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
    os.environ.pop("PYTHONPATH", None)
    uv("build", "--quiet", "--wheel", "--python", sys.executable, "--out-dir", ".", PROJECT)
    (wheel,) = Path().glob("rarelex-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert "rarelex/py.typed" in archive.namelist()
    check_demo(wheel, "lowest-direct")
    check_demo(f"git+{PROJECT.as_uri()}", "highest")
