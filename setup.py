"""Compile the hot modules with mypyc. If that cannot be done, the same source runs interpreted."""

import os
import shutil
import sys
from contextlib import suppress
from copy import copy
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CompileError, LinkError

HOT_MODULES = [
    "_support/_anchor",
    "_support/_drafts",
    "_support/_sizes",
    "analysis/_choice",
    "analysis/_faces",
    "analysis/_game_chance",
    "analysis/_network",
    "analysis/classic/_greedy",
    "analysis/classic/_inputs",
    "analysis/classic/_judge",
    "analysis/okey101/_greedy",
    "analysis/okey101/_inputs",
    "analysis/okey101/_judge",
    "analysis/okey101/_sense",
    "arrays/_row",
    "arrays/_stepping",
    "arrays/classic/_stepping",
    "arrays/okey101/_stepping",
    "classic/_applying",
    "classic/_legality",
    "documents/_writer",
    "engine/_chance",
    "engine/_gaps",
    "engine/_history",
    "engine/_moment",
    "engine/_seats",
    "okey101/_applying",
    "okey101/_legality",
    "okey101/_planner",
    "okey101/_scoring",
    "okey101/_turn",
    "solver/_hints",
    "solver/_holding",
    "solver/_kernel",
    "solver/_layouts",
    "solver/_packing",
    "solver/_wins",
    "solver/laying/_bounds",
    "solver/laying/_openings",
    "solver/laying/_pieces",
    "solver/laying/_remainder",
    "solver/laying/_shedding",
    "tiles/_bag",
    "tiles/_scan",
]


def warn(error):
    print(f"okey-rules: not compiled, so it will run interpreted: {error}", file=sys.stderr)


def remove_compiled(folder):
    for path in list(Path(folder).rglob("*")):
        if path.name.endswith(tuple(EXTENSION_SUFFIXES)):
            path.unlink()


class BuildSource(build_py):
    """Leaves nothing of an earlier build, which may have modules that are gone or compiled."""

    def run(self):
        shutil.rmtree(Path(self.build_lib, "okey_rules"), ignore_errors=True)
        super().run()


class BuildIfPossible(build_ext):
    """Compiles all the hot modules or none."""

    def run(self):
        if self.editable_mode:  # A compiled module would hide every later edit.
            self.extensions = []
            return
        try:
            super().run()
        except Exception as error:
            warn(error)
            remove_compiled(self.build_lib)
            self.extensions = []

    def build_extension(self, ext):
        if self.compiler.compiler_type == "unix":
            # Hidden symbols let the compiler inline the solver's small functions.
            flags = [
                "-fvisibility=hidden",
                "-finline-limit=1000",
                "--param=inline-unit-growth=80",
                "-Wno-error",
            ]
            ext.extra_compile_args = [*ext.extra_compile_args, *flags]
            # Optimising at link time uses every core. A compiler that cannot is asked without.
            parallel = copy(ext)
            parallel.extra_compile_args = [*ext.extra_compile_args, "-flto=auto"]
            parallel.extra_link_args = [*ext.extra_link_args, *parallel.extra_compile_args]
            with suppress(CompileError, LinkError):
                return super().build_extension(parallel)
        super().build_extension(ext)


def extensions():
    if os.environ.get("OKEY_RULES_NO_COMPILE", "") not in ("", "0"):
        return []
    paths = [f"src/okey_rules/{module}.py" for module in HOT_MODULES]
    try:
        from mypyc.build import mypycify

        # Only the hot modules must type-check here: others import extras, which a build lacks.
        arguments = ["--follow-imports=silent", *paths]
        level = os.environ.get("MYPYC_OPT_LEVEL", "3")  # A lower one compiles sooner.
        return mypycify(
            arguments, group_name="okey_rules._native", opt_level=level, debug_level="0"
        )
    except (ImportError, SystemExit) as error:  # mypyc exits on a failure, and under PyPy at once.
        warn(error)
        return []


setup(ext_modules=extensions(), cmdclass={"build_py": BuildSource, "build_ext": BuildIfPossible})
