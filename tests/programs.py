"""Optional programs. A test that lacks one is skipped and says so, except in CI, which installs them all."""

import os
import shutil
import subprocess
from functools import cache

import pytest

LATEX_PACKAGES = ("lmodern", "amsmath", "amssymb", "array", "booktabs", "graphicx", "geometry")


def lacks(what):
    reason = f"This test needs {what}."
    pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def needs(program):
    return shutil.which(program, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin") or lacks(program)


@cache
def tex_has(file):
    return bool(shutil.which("kpsewhich") and subprocess.run(["kpsewhich", file], capture_output=True).stdout)


def needs_latex():
    needs("pdflatex")
    needs("pdftotext")
    if missing := [name for name in LATEX_PACKAGES if not tex_has(f"{name}.sty")]:
        lacks(f"LaTeX's {', '.join(missing)}")


def has_chinese_font():
    return tex_has("c70gbsn.fd")
