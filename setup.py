"""Builds every .pyx under src/ as an extension; all else is in pyproject.toml.

Each compiled module is kept in build/, under a hash of all that it was made from. File times
cannot tell what is out of date, since pip unpacks a new copy of Cython for every build.
"""

import functools
import gc
import hashlib
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import Cython
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext

SOURCE = Path("src")
HEADERS = SOURCE / "fastmaze" / "_kernels" / "support"
# FASTMAZE_CHECKED=1 builds for .ci/sanitize, in a folder of its own.
CHECKED = os.environ.get("FASTMAZE_CHECKED") == "1"
BUILD = Path("build", "checked" if CHECKED else "")
SANITIZERS = ["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "freethreading_compatible": True,
    "binding": False,  # no compiled function is public, so none needs Cython's large function type
    "emit_code_comments": False,
}
# Compilers read these for themselves. CFLAGS and the like are already in their commands.
COMPILER_VARIABLES = ["CL", "_CL_", "LINK", "CPATH", "SDKROOT", "MACOSX_DEPLOYMENT_TARGET"]
LARGE_HEADERS = """\
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#if defined(__x86_64__) && !defined(FASTMAZE_PLAIN_C)
#include <immintrin.h>
#endif
"""
CIMPORT = re.compile(r"^ *(?:from +(\S+) +)?cimport +(\([^)]*\)|.*)", re.MULTILINE)


@functools.cache
def cimported_by(file):
    """Cython's own list leaves out the module in `from package cimport module`."""
    text = re.sub(r"#.*|\\\n", "", file.read_text(encoding="utf-8"))
    paths = [file]
    for package, names in CIMPORT.findall(text):
        if package.startswith("."):
            raise SystemExit(f"{file}: write the full name of {package} in its cimport")
        folder = SOURCE.joinpath(*package.split("."))
        paths += [folder, *(folder.joinpath(*n.split(".")) for n in re.findall(r"\w[\w.]*", names))]
    return {path.with_suffix(".pxd") for path in paths if path.with_suffix(".pxd").exists()}


def files_read_for(source):
    files = [source]
    for file in files:
        files += cimported_by(file).difference(files)
    return files


def translate(extensions):
    """Runs Cython, and gives each extension its C file as its source."""
    gc.set_threshold(1_000_000)  # Cython makes millions of objects, and little garbage
    # Other systems start each worker by running this file again.
    can_fork = sys.platform == "linux" and sys.version_info < (3, 14)
    translated = cythonize(
        extensions,
        build_dir=str(BUILD / "cython"),
        force=True,
        nthreads=os.cpu_count() if can_fork and len(extensions) > 1 else 0,
        include_path=[str(SOURCE)],
        compiler_directives=DIRECTIVES,
    )
    sources = {extension.name: extension.sources for extension in translated}
    for extension in extensions:
        extension.sources = sources[extension.name]


class Translate(build_ext):
    description = "write the C files to build/cython, and compile nothing"

    def run(self):
        translate(self.extensions)


class CleanBuild(build):
    """All that is in build/lib goes into the wheel, even a module that has since been deleted."""

    def run(self):
        if Path(self.build_lib).parent == BUILD:
            shutil.rmtree(self.build_lib, ignore_errors=True)
        super().run()


class BuildExtensions(build_ext):
    def build_extensions(self):
        self.kept = self.places_to_keep()
        self.stale = [
            each for each in self.extensions if self.force or not self.kept[each.name].exists()
        ]
        if self.stale:
            translate(self.stale)
            flags = self.flags()
            if self.is_gcc():
                flags += self.precompile_headers(flags)
            for extension in self.stale:
                extension.extra_compile_args = flags
                extension.extra_link_args = SANITIZERS if CHECKED else []
        super().build_extensions()

    def build_extension(self, extension):
        kept, module = self.kept[extension.name], Path(self.get_ext_fullpath(extension.name))
        module.unlink(missing_ok=True)  # or setuptools would judge it by its time
        if extension in self.stale:
            super().build_extension(extension)
            shutil.rmtree(kept.parent, ignore_errors=True)
            kept.parent.mkdir(parents=True)
            os.replace(shutil.copy(module, kept.parent), kept)  # never half a file
        else:
            module.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(kept, module)

    def places_to_keep(self):
        """For each module, a path that changes with anything that could change the module."""
        shared = hashlib.sha256(repr(self.settings()).encode())
        for path in [Path(__file__), *sorted(SOURCE.rglob("*.h"))]:
            shared.update(hashlib.sha256(path.read_bytes()).digest())
        places = {}
        for extension in self.extensions:
            digest = shared.copy()
            for path in sorted(files_read_for(Path(*extension.sources))):
                digest.update(hashlib.sha256(path.read_bytes()).digest())
            folder = BUILD / "kept" / self.get_ext_filename(extension.name)
            places[extension.name] = folder / digest.hexdigest()[:32]
        return places

    def settings(self):
        return [
            Cython.__version__,
            sys.version,
            sys.base_prefix,
            self.plat_name,
            self.debug,
            self.compiler.macros,
            self.compiler_version(),
            [getattr(self.compiler, command, None) for command in ("compiler_so", "linker_so")],
            [os.environ.get(name) for name in COMPILER_VARIABLES],
        ]

    def compiler_version(self):
        if self.compiler.compiler_type == "msvc":
            return ""
        return subprocess.check_output([*self.compiler.compiler_so, "--version"], text=True)

    def is_gcc(self):
        return "Free Software Foundation" in self.compiler_version()

    def flags(self):
        if self.compiler.compiler_type == "msvc":
            return []
        # Some Pythons build with -O2, which leaves the copying loops scalar. Fused multiply-adds
        # would round distances differently from machine to machine.
        flags = ["-O3", "-ffp-contract=off"]
        # Full debugging information takes a quarter of the time to compile. A sanitizer's report
        # needs only the line numbers.
        flags.append("-g1" if CHECKED else "-g0")
        if sys.platform == "linux":  # a list of tuples is thousands of calls into Python
            flags.append("-fno-plt")
        if self.is_gcc():
            # Cython puts this mark on the code that sets a module up, which runs once. With "O0",
            # gcc 12 also makes worse code for the rest of the file.
            flags.append('-DCYTHON_SMALL_CODE=__attribute__((cold,optimize("Og")))')
            if sysconfig.get_platform() == "linux-x86_64":
                # It would copy structs by `rep movs`, which starts slowly.
                flags.append("-mstringop-strategy=libcall")
        if CHECKED:
            flags += ["-O1", "-fno-wrapv", "-DFASTMAZE_CHECKED", *SANITIZERS]
        return flags

    def precompile_headers(self, flags):
        """Has gcc read the large headers once. Returns the flags that use the result."""
        header = Path(self.build_temp, "common.h")
        header.parent.mkdir(parents=True, exist_ok=True)
        header.write_text(LARGE_HEADERS)
        folders = [f"-I{folder}" for folder in self.compiler.include_dirs]
        command = [*self.compiler.compiler_so, *folders, *flags, "-c", header]
        subprocess.run([*command, "-o", f"{header}.gch"], check=True)
        return ["-include", str(header)]


setup(
    cmdclass={"build": CleanBuild, "build_ext": BuildExtensions, "translate": Translate},
    options={"build": {"build_base": str(BUILD)}, "build_ext": {"parallel": os.cpu_count()}},
    ext_modules=[
        Extension(
            ".".join(path.relative_to(SOURCE).with_suffix("").parts),
            [path.as_posix()],
            include_dirs=[HEADERS.as_posix()],
        )
        # The largest first, so that the cores finish together.
        for path in sorted(SOURCE.rglob("*.pyx"), key=lambda path: (-path.stat().st_size, path))
    ],
)
