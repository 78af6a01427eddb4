"""setup.py, on a package of two small modules: what it compiles again, and what it reuses."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not (ROOT / "setup.py").exists(), reason="needs the source"),
]

FILES = {
    "__init__.py": "",
    "_kernels/support/number.h": "#ifndef FLAG\n#define FLAG 0\n#endif\n#define NUMBER 1 + FLAG\n",
    "inner.pxd": 'cdef extern from "number.h":\n    int NUMBER\ncdef enum:\n    TENS = 10\n',
    "outer.pxd": "from fastmaze cimport inner\ncdef inline int total():\n"
    "    return inner.TENS + inner.NUMBER\n",
    "user.pyx": "from fastmaze.outer cimport (\n    total,\n)\nvalue = total()\n",
    "other.pyx": "",
}


def test_only_what_changed_is_compiled_again(tmp_path):
    pytest.importorskip("Cython")
    pytest.importorskip("setuptools")
    shutil.copy(ROOT / "setup.py", tmp_path)
    (tmp_path / "setup.cfg").write_text("[options]\npackage_dir = =src\npackages = fastmaze\n")
    package = tmp_path / "src" / "fastmaze"
    for name, text in FILES.items():
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text(text)

    def python(*arguments, **variables):
        command, variables = [sys.executable, *arguments], os.environ | variables
        return subprocess.check_output(command, cwd=tmp_path, env=variables, text=True)

    def compiled(*arguments, **variables):
        log = python("setup.py", *arguments, **variables)
        return sorted(re.findall(r"Cythonizing \S*?(\w+)\.pyx", log))

    def build(**variables):
        names = compiled("build", "--build-lib=build/lib", **variables)
        code = "import fastmaze.user; print(fastmaze.user.value)"
        return names, int(python("-c", code, PYTHONPATH="build/lib"))

    def edit(name, old, new):
        (package / name).write_text(FILES[name].replace(old, new))
        os.utime(package / name, (1e9, 1e9))  # an old time must not hide the change

    assert compiled("sdist") == []
    assert build() == (["other", "user"], 11)
    (package / "other.pyx").unlink()
    (package / "user.pyx").touch()
    assert build() == ([], 11)
    assert not list(tmp_path.glob("build/lib/fastmaze/other.*"))
    (package / "other.pyx").touch()
    edit("inner.pxd", "10", "20")
    assert build() == (["user"], 21)
    (package / "other.pyx").unlink()
    edit("_kernels/support/number.h", "1 +", "2 +")
    assert build() == (["user"], 22)
    edit("user.pyx", "total()", "100 + total()")
    assert build() == (["user"], 122)
    assert build(CPPFLAGS="-DFLAG=3", CL="/DFLAG=3") == (["user"], 125)
