"""Builds every .pyx under src/ as an extension; all else is in pyproject.toml."""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path("src")
HEADERS = SOURCE / "fastmaze" / "_kernels" / "support"
# FASTMAZE_CHECKED=1 builds for .ci/sanitize, in a folder of its own.
CHECKED = os.environ.get("FASTMAZE_CHECKED") == "1"
BUILD = Path("build", "checked" if CHECKED else "")
SANITIZERS = ["-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all"]


class TunedBuild(build_ext):
    def build_extensions(self):
        for extension in self.extensions if self.compiler.compiler_type != "msvc" else ():
            # Some Pythons build with -O2, which leaves the copying loops scalar. Fused
            # multiply-adds would round distances differently from machine to machine.
            extension.extra_compile_args = ["-O3", "-ffp-contract=off"]
            # Full debugging information takes a quarter of the time to compile. A sanitizer's
            # report needs only the line numbers.
            extension.extra_compile_args.append("-g1" if CHECKED else "-g0")
            if sys.platform == "linux":  # a list of tuples is thousands of calls into Python
                extension.extra_compile_args.append("-fno-plt")
            if self.is_gcc_on_x86():  # it would copy structs by `rep movs`, which starts slowly
                extension.extra_compile_args.append("-mstringop-strategy=libcall")
            if CHECKED:
                extension.extra_compile_args += [
                    "-O1",
                    "-fno-wrapv",
                    "-DFASTMAZE_CHECKED",
                    *SANITIZERS,
                ]
                extension.extra_link_args = SANITIZERS
        super().build_extensions()

    def is_gcc_on_x86(self):
        is_gcc = any(word.endswith("gcc") for word in self.compiler.compiler_so[:2])
        return is_gcc and sysconfig.get_platform() == "linux-x86_64"


extensions = [
    Extension(
        ".".join(path.relative_to(SOURCE).with_suffix("").parts),
        [path.as_posix()],
        include_dirs=[HEADERS.as_posix()],
        depends=[header.as_posix() for header in HEADERS.glob("*.h")],
    )
    for path in sorted(SOURCE.rglob("*.pyx"))
]

setup(
    cmdclass={"build_ext": TunedBuild},
    options={"build": {"build_base": str(BUILD)}, "build_ext": {"parallel": os.cpu_count()}},
    ext_modules=cythonize(
        extensions,
        build_dir=str(BUILD / "cython"),
        # Other systems start each worker by running this file again.
        nthreads=os.cpu_count() if sys.platform == "linux" and sys.version_info < (3, 14) else 0,
        include_path=[str(SOURCE)],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "freethreading_compatible": True,
        },
    ),
)
