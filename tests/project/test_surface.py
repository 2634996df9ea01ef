"""The public names and signatures. Programs depend on them.

``surface.txt`` has those of 0.1.0, and never changes. ``surface-0.2.txt`` has what is new since.
"""

import enum
import importlib
import inspect
import os
import pickle
import pydoc
import re
import subprocess
import sys
import typing
from pathlib import Path

import attrs
import pytest

import okey_rules
from tests.support import ROOT

MODULES = [
    "",
    ".okey101",
    ".arrays",
    ".bots",
    ".bots.okey101",
    ".render",
    ".testing",
    ".adapters.pettingzoo",
    ".adapters.openspiel",
]
OPERATORS = ["__add__", "__sub__", "__len__", "__iter__", "__contains__", "__bool__"]


def public():
    for suffix in MODULES:
        module = importlib.import_module(f"okey_rules{suffix}")
        for name in module.__all__:
            yield f"{suffix}.{name}"[1:], getattr(module, name)


def members(kind):
    """What a class has from this library, not from a framework or from Python."""
    own = [base for base in kind.__mro__ if base.__module__.startswith("okey_rules")]
    names = {name for base in own for name in vars(base)}
    for name in sorted(names):
        if not name.startswith("_") or name in OPERATORS:
            yield name, getattr(kind, name)


def signature(function):
    """Without annotations, whose text differs between versions of Python."""
    parameters = inspect.signature(function).parameters.values()
    return inspect.Signature([p.replace(annotation=p.empty) for p in parameters])


def surface():
    for name, value in public():
        if inspect.isfunction(value):
            yield f"{name}{signature(value)}"
        elif not isinstance(value, type):
            yield name
        elif issubclass(value, enum.Enum):
            yield f"{name}: {' '.join(f'{member.name}={member}' for member in value)}"
        elif issubclass(value, Exception):
            yield f"{name}: {value.__base__.__name__}"
        else:
            yield f"{name}{signature(value)}"
        if isinstance(value, type):
            for part, member in members(value):
                if inspect.isroutine(member):
                    yield f"{name}.{part}{signature(member)}"
                elif not isinstance(member, enum.Enum):
                    yield f"{name}.{part}"


def pinned(name):
    return Path(__file__).with_name(name).read_text().splitlines()


def only_adds_options(new, old):
    """Whether a signature is an older one with more keyword-only parameters that have defaults."""
    more = r"(, \w+=[^,]+)+\)" if "*" in old else r", \*(, \w+=[^,]+)+\)"
    return old.endswith(")") and re.fullmatch(re.escape(old[:-1]) + more, new)


def test_every_name_and_signature_of_the_first_release_still_holds():
    now = list(surface())
    for old in pinned("surface.txt"):
        assert old in now or any(only_adds_options(new, old) for new in now), old


def test_the_newer_names_and_signatures_are_pinned():
    released = pinned("surface.txt")
    assert [line for line in surface() if line not in released] == pinned("surface-0.2.txt")


def test_pickles_name_public_paths():
    for name, value in public():
        if inspect.isfunction(value) or isinstance(value, type):
            assert "._" not in value.__module__, name
            assert pickle.loads(pickle.dumps(value)) is value


def test_the_annotations_of_public_classes_can_be_read_at_run_time():
    hints = {
        name: typing.get_type_hints(it)
        for name, it in public()
        if isinstance(it, type) and attrs.has(it)
    }
    assert hints["Event"]["action"] == okey_rules.Action
    assert hints["PlayerView"]["rules"] is okey_rules.Rules
    assert typing.get_args(hints["RoundResult"]["reason"])[0] == "won"


def test_help_explains_every_public_function_class_and_method():
    for name, value in public():
        if inspect.isfunction(value) or isinstance(value, type):
            page = pydoc.render_doc(value, renderer=pydoc.plaintext)
            assert value.__doc__.splitlines()[0] in page, name
        if isinstance(value, type):
            for part, member in members(value):
                if (inspect.isroutine(member) or isinstance(member, property)) and "__" not in part:
                    assert member.__doc__, f"{name}.{part}"
    overview = pydoc.render_doc(okey_rules, renderer=pydoc.plaintext)
    assert "is_winning(tiles:" in "".join(overview.split())  # Newer Pythons wrap signatures.


def test_compiled_says_which_build_is_running():
    from okey_rules.solver import _kernel

    assert okey_rules.COMPILED is not inspect.isfunction(_kernel.most_covered)


@pytest.mark.long
@pytest.mark.parametrize(
    "checker",
    [["mypy", "--strict"], ["pyright", "--pythonpath", sys.executable]],
    ids=["mypy", "pyright"],
)
def test_the_manuals_bots_pass_a_type_checker_with_no_check_for_none(tmp_path, checker):
    manual = (ROOT / "docs/bots.md").read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"^```python\n(.*?)^```$", manual, re.DOTALL | re.MULTILINE))
    assert "view.hand" in code
    (tmp_path / "bots.py").write_text(code)
    command = [sys.executable, "-m", *checker, "bots.py"]
    # Without this, pyright's wrapper asks the network whether it is out of date.
    offline = os.environ | {"PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"}
    checked = subprocess.run(command, cwd=tmp_path, env=offline, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


@pytest.mark.long
def test_users_code_is_type_checked_against_the_installed_package(tmp_path):
    for example in ROOT.glob("docs/examples/*.py"):
        (tmp_path / example.name).write_text(example.read_text())
    forgetful = re.sub(r" +case Deal\(\):\n.*\n", "", (tmp_path / "commentary.py").read_text())
    (tmp_path / "forgetful.py").write_text(forgetful)
    command = [sys.executable, "-m", "mypy", "--strict", "."]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    error, _ = report.splitlines()
    assert error.startswith("forgetful.py")
    assert '"assert_never" has incompatible type "Deal"' in error
