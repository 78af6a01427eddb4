"""Builds every .pyx under src/ as an extension; all else is in pyproject.toml."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

SOURCE = Path("src")
KERNELS = SOURCE / "fastmaze" / "_kernels"


class OptimisedBuild(build_ext):
    def build_extensions(self):
        if self.compiler.compiler_type != "msvc":
            for extension in self.extensions:
                # Some Pythons build with -O2, which leaves the packing loops scalar. Fused
                # multiply-adds would round distances differently from machine to machine.
                extension.extra_compile_args += ["-O3", "-ffp-contract=off"]
        super().build_extensions()


extensions = [
    Extension(
        ".".join(path.relative_to(SOURCE).with_suffix("").parts),
        [path.as_posix()],
        include_dirs=[KERNELS.as_posix()],
        depends=[header.as_posix() for header in KERNELS.glob("*.h")],
    )
    for path in sorted(SOURCE.rglob("*.pyx"))
]

setup(
    cmdclass={"build_ext": OptimisedBuild},
    options={"build_ext": {"parallel": os.cpu_count()}},
    ext_modules=cythonize(
        extensions,
        build_dir="build/cython",
        include_path=[str(SOURCE)],
        compiler_directives={
            "language_level": 3,
            "boundscheck": False,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "freethreading_compatible": True,
        },
    ),
)
