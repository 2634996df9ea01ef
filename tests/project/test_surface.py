"""The public names and signatures. Programs depend on them.

Each ``surface*.txt`` has what a release added, and never changes once it is out. ``types.txt`` has
the types that signatures show at run time.
"""

import enum
import importlib
import inspect
import io
import os
import pickle
import pydoc
import re
import subprocess
import sys
import typing
from importlib.util import find_spec
from pathlib import Path
from types import UnionType

import attrs
import pytest

import okey_rules
from tests.support import ROOT

MODULES = [
    "",
    ".okey101",
    ".analysis",
    ".arrays",
    ".bots",
    ".bots.okey101",
    ".render",
    ".testing",
    ".adapters.pettingzoo",
    *([".adapters.openspiel"] if find_spec("pyspiel") else []),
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
    lines = Path(__file__).with_name(name).read_text().splitlines()
    return [it for it in lines if "openspiel" not in it or ".adapters.openspiel" in MODULES]


def only_adds_options(new, old):
    """Whether a signature is an older one with more parameters at its end, which have defaults.

    The last three of some classes were keyword-only in 0.3.0 alone, so a star may also go.
    And an indicator may have become optional.
    """
    forms = {old, old.replace(" *,", ""), old.replace("(indicator,", "(indicator=None,")}
    forms = forms if old.endswith(")") else ()
    return any(re.fullmatch(re.escape(it[:-1]) + r"((, )?(\*|\w+=[^,]+))*\)", new) for it in forms)


RELEASED = [line for it in ("", "-0.2", "-0.3") for line in pinned(f"surface{it}.txt")]


def test_every_released_name_and_signature_still_holds():
    now = list(surface())
    for old in RELEASED:
        assert old in now or any(only_adds_options(new, old) for new in now), old


def test_the_newer_names_and_signatures_are_pinned():
    assert [line for line in surface() if line not in RELEASED] == pinned("surface-0.4.txt")


def type_text(annotation):
    """The same whether or not it was quoted, and in every version of Python."""
    if isinstance(annotation, typing.ForwardRef):
        annotation = annotation.__forward_arg__
    if "numpy." in str(annotation) or str(annotation) == "ArrayLike":
        return "an array"  # Each version of NumPy spells its aliases in its own way.
    if typing.get_origin(annotation) in (typing.Union, UnionType):
        return " | ".join(map(type_text, typing.get_args(annotation)))
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    text = re.sub(r"\b(typing|collections\.abc|okey_rules[a-z_.0-9]*)\.", "", text)
    text = re.sub(r"ForwardRef\('(.*?)'[^)]*\)", r"\1", text).replace("NoneType", "None")
    return re.sub(r"Optional\[(.*)\]", r"\1 | None", text)


def signatures():
    for name, value in public():
        is_plain_class = isinstance(value, type) and not issubclass(value, enum.Enum)
        routines = {name: value} if is_plain_class or inspect.isfunction(value) else {}
        if isinstance(value, type):
            routines |= {f"{name}.{it}": of for it, of in members(value) if inspect.isroutine(of)}
        yield from ((path, inspect.signature(routine)) for path, routine in routines.items())


def types():
    for path, signature in signatures():
        for parameter in signature.parameters.values():
            if parameter.annotation is not parameter.empty:
                yield f"{path}({parameter.name}: {type_text(parameter.annotation)})"


UNKNOWABLE = r"""
    .*\.(from_dict|from_data)\(data | .*\.to_dict\ -> | to_data.*  # JSON
    | describe\(value  # It takes most of the library's classes.
    | .*\.__contains__.* | .*\((watch|progress)  # What a callback returns is ignored.
    | adapters\..*\((params|options)  # The frameworks' own dicts.
"""


def test_no_public_signature_gives_any_or_object_where_the_type_is_known():
    returns = [f"{path} ->: {type_text(it.return_annotation)}" for path, it in signatures()]
    for name, value in public():
        for part, member in members(value) if isinstance(value, type) else ():
            if isinstance(member, property):
                returns.append(f"{name}.{part}: {member.fget.__annotations__['return']}")
    vague = [it.split(":")[0] for it in [*types(), *returns] if re.search(r"\b(Any|object)\b", it)]
    assert "to_data ->" in vague
    assert [it for it in vague if not re.fullmatch(UNKNOWABLE, it, re.VERBOSE)] == []


def test_a_value_can_be_made_again_from_its_fields_in_order():
    by_keyword = [
        name
        for name, kind in public()
        if isinstance(kind, type)
        and attrs.has(kind)
        and any(it.kw_only for it in attrs.fields(kind))
    ]
    assert {name.split(".")[-1] for name in by_keyword} == {
        "Entry",
        "Notation",
        "PlayerView",
        "Rules",
    }


def test_a_module_name_is_plain_text_and_pickles_call_only_this_library():
    class Strict(pickle.Unpickler):
        def find_class(self, module, name):
            assert module.startswith("okey_rules"), module
            return super().find_class(module, name)

    for name, value in public():
        if inspect.isfunction(value) or isinstance(value, type):
            assert type(value.__module__) is str, name
            assert Strict(io.BytesIO(pickle.dumps(value))).load() is value


def test_signatures_show_their_types_at_run_time():
    assert set(pinned("types.txt")) ^ set(types()) == set()


@pytest.mark.parametrize(
    "kind", [okey_rules.Rules, okey_rules.okey101.Rules], ids=["classic", "101"]
)
def test_the_signature_of_rules_has_the_types_of_its_fields(kind):
    shown = {name: it.annotation for name, it in inspect.signature(kind).parameters.items()}
    assert shown == typing.get_type_hints(kind)
    assert shown["players"] is int


def test_the_source_of_every_public_function_shows():
    for name, value in public():
        if inspect.isfunction(value):
            assert f"def {value.__name__}(" in inspect.getsource(value), name


def test_pickles_name_public_paths():
    for name, value in public():
        if inspect.isfunction(value) or isinstance(value, type):
            assert "._" not in value.__module__, name
            for protocol in range(2, pickle.HIGHEST_PROTOCOL + 1):
                pickled = pickle.dumps(value, protocol)
                assert (b"._" in pickled, pickle.loads(pickled)) == (False, value)


@pytest.mark.parametrize(
    ("path", "method"),
    [
        ("table._state\nState.apply", "GameState.apply"),
        ("table._record\nBaseRecord.replay", "Record.replay"),
        ("_hand\nHand.count", "Hand.count"),
        ("_notation\nNotation.hand", "Notation.hand"),
    ],
)
def test_a_pickle_of_a_method_whose_module_has_moved_opens_in_a_new_process(path, method):
    pickled = b"\x80\x04cokey_rules." + path.encode() + b"\n."
    code = f"import pickle; it = pickle.loads({pickled})\n"
    code += f"from okey_rules import *; print(it is {method})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "True"


def test_the_annotations_of_public_classes_can_be_read_at_run_time():
    hints = {
        name: typing.get_type_hints(it)
        for name, it in public()
        if isinstance(it, type) or name in ("bots.play", "bots.play_from", "bots.arena")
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


if __name__ == "__main__":  # After adding a public name: python -m tests.project.test_surface
    new = [line for line in surface() if line not in RELEASED]
    for file, lines in {"surface-0.4.txt": new, "types.txt": types()}.items():
        Path(__file__).with_name(file).write_text("".join(f"{line}\n" for line in lines))
