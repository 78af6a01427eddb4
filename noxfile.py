"""Checks on every set-up. `nox` runs the tests on each Python; `nox -l` lists the rest."""

import os
import shutil
import sysconfig
from pathlib import Path

import nox

nox.options.sessions = ["tests", "types", "plain_c"]

# The oldest NumPy that we declare, or else the first with wheels for that Python.
OLDEST_NUMPY = {
    "3.10": "1.24.0",
    "3.11": "1.24.0",
    "3.12": "1.26.0",
    "3.13": "2.1.0",
    "3.14": "2.3.2",
    "3.14t": "2.3.2",
    "3.15": "2.5.2",
}
# What the tests and the manual's examples skip without.
OPTIONAL = [
    "blessed",
    "cython",
    "dask[array]",
    "hypothesis",
    "matplotlib",
    "pandas",
    "pyte",
    "pyyaml",
    "scikit-image",
    "scipy",
    "setuptools",
    "tqdm",
    "xarray",
]
COMPILERS = ["gcc", "gcc-9", "clang", "aarch64-linux-gnu-gcc", "x86_64-w64-mingw32-gcc"]
WARNINGS = ["-O3", "-Wall", "-Wextra", "-Werror"]
ALL_TESTS = ["pytest", "-q", "-m", ""]


@nox.session(python=list(OLDEST_NUMPY))
def tests(session):
    """One build, tested with the oldest NumPy and then with the newest."""
    session.install(".", "pytest", f"numpy=={OLDEST_NUMPY[session.python]}", "pillow")
    session.run(*ALL_TESTS, *session.posargs)
    session.install("--upgrade", "numpy", *OPTIONAL)
    session.run(*ALL_TESTS, *session.posargs)


@nox.session(python=list(OLDEST_NUMPY))
def types(session):
    """mypy on each Python, since each gets another NumPy, with other annotations."""
    session.install("mypy", "dask[array]", "pillow", "blessed", "types-PyYAML", "types-tqdm")
    session.run("mypy", "--strict", "src")


@nox.session
def plain_c(session):
    """Test the kernels without vector instructions, as MSVC builds them for Arm."""
    session.install(".[image]", "pytest", "hypothesis", env={"CPPFLAGS": "-DFASTMAZE_PLAIN_C"})
    session.run("python", "-c", "from tests.support.kernels import *; assert not use_avx2(True)")
    # This build sweeps a route only if it is longer than the tests' maps. Their fields are swept.
    chosen = ["-k", "not (test_sweeps.py and (route or threads))"]
    folders = ["tests/kernels", "tests/api", "tests/robustness"]
    session.run(*ALL_TESTS, *folders, *chosen, *session.posargs)


@nox.session
@nox.parametrize("compiler", COMPILERS)
def compilers(session, compiler):
    """Compile with warnings as errors. For MinGW, WINDOWS_PYTHON names a Python for Windows."""
    headers = sysconfig.get_path("include")
    if "mingw" in compiler:
        if "WINDOWS_PYTHON" not in os.environ:
            session.error("set WINDOWS_PYTHON to a folder with include/Python.h for Windows")
        headers = Path(os.environ["WINDOWS_PYTHON"], "include")
    session.install("cython", "setuptools")
    shutil.rmtree("build/cython", ignore_errors=True)
    session.run("python", "setup.py", "translate", silent=True)
    flags = [*WARNINGS, "-isystem", headers, "-I", "src/fastmaze/_kernels/support"]
    for source in sorted(Path("build/cython").rglob("*.c")):
        output = Path(session.create_tmp(), "module.o")
        session.run(compiler, *flags, "-c", source, "-o", output, external=True)


@nox.session
def wheel(session):
    """Build a wheel from the sdist, audit it into wheelhouse/, and test it."""
    session.install("build", "auditwheel", "patchelf", "cython", "setuptools")
    folder = Path(session.create_tmp())
    session.run("python", "-m", "build", "--outdir", folder, silent=True)
    session.run("auditwheel", "repair", "--strip", *folder.glob("*.whl"))
    session.install(f"{max(Path('wheelhouse').glob('*.whl'), key=os.path.getmtime)}[test]")
    session.run(*ALL_TESTS)


@nox.session
def docs(session):
    """Build the manual as a site in build/site. A broken link is an error."""
    session.install("mkdocs>=1.6,<2", "mkdocs-material>=9.5")
    session.run("mkdocs", "build", "--strict")
