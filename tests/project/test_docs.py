"""The examples in the READMEs, the manual and the docstrings run, and the tables are true."""

import ast
import doctest
import importlib
import json
import re
import shlex
import subprocess
import sys
import types

import attrs
import pytest

import okey_rules
from okey_rules import Rules, analysis, arrays, bots, nearest, okey101
from okey_rules.cli import main
from okey_rules.render import svg
from tests import refusals
from tests.support import HAS_OPEN_SPIEL, ROOT, documented_codes

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(pycon|python|console)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


def read(path):
    return (ROOT / path).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(read(page))], ids=lambda page: page.name
)
def test_the_examples_of_a_page(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = vars(types.ModuleType("example"))
    for language, code in BLOCK.findall(read(page)):
        if "pyspiel" in code and not HAS_OPEN_SPIEL:
            continue
        if language == "python":
            exec(code, names)
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), 0)
            session.globs = names
            runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
            assert runner.run(session, clear_globs=False).failed == 0
        else:
            for command, shown in re.findall(r"^\$ okey-rules (.*)\n([^$]*)", code, re.MULTILINE):
                capsys.readouterr()
                main(shlex.split(command))
                printed = capsys.readouterr().out
                assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS)


@pytest.mark.long
def test_the_examples_pass_strict_mypy(tmp_path):
    for page in PAGES:
        parts = [
            code
            if language == "python"
            else "".join(it.source for it in doctest.DocTestParser().get_examples(code))
            for language, code in BLOCK.findall(read(page))
            if language != "console"
        ]
        (tmp_path / f"page_{re.sub(r'[.-]', '_', page.stem)}.py").write_text(
            "\n".join(parts), "utf-8"
        )
    examples = [*map(str, tmp_path.iterdir()), str(ROOT / "docs/examples")]
    command = [sys.executable, "-m", "mypy", "--config-file", ROOT / "pyproject.toml", *examples]
    checked = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path)
    assert checked.returncode == 0, checked.stdout


def test_every_example_in_a_docstring_runs():
    """They are found in the source, since doctest skips what does not name its own module."""
    names = {name: getattr(home, name) for home in (okey_rules, bots) for name in home.__all__}
    names |= {"analysis": analysis, "arrays": arrays, "okey101": okey101}
    runner, prompts = doctest.DocTestRunner(verbose=False), 0
    for path in sorted((ROOT / "src").rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        prompts += len(re.findall(r"^ *>>> ", source, re.MULTILINE))
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Constant) and ">>> " in str(node.value):
                module = ".".join(path.relative_to(ROOT / "src").with_suffix("").parts)
                own = vars(importlib.import_module(module.removesuffix(".__init__")))
                parser = doctest.DocTestParser()
                runner.run(parser.get_doctest(node.value, own | names, module, None, node.lineno))
    assert (runner.failures, runner.tries) == (0, prompts)
    assert prompts > 40


def test_the_commentary_example():
    told = subprocess.check_output(
        [sys.executable, ROOT / "docs/examples/commentary.py"], text=True
    )
    assert told.endswith("Seat 2 finishes on R10, and is 0 away.\n")


def test_the_picture_is_the_librarys_own():
    call = re.search(r">>> picture = (.*)", read("docs/hands.md"))[1]
    assert read("docs/win.svg") == eval(call, {"svg": svg, "nearest": nearest})


@pytest.mark.parametrize(("page", "kind"), [("rules", Rules), ("rules-101", okey101.Rules)])
def test_the_table_of_house_rules_has_every_field_with_its_default(page, kind):
    rows = re.findall(r"^\| `(\w+)` \| `(.*?)` \|", read(f"docs/{page}.md"), re.MULTILINE)
    assert rows == [(field.name, repr(field.default)) for field in attrs.fields(kind)]


def test_the_manual_lists_the_codes_that_users_get(tmp_path, capsys):
    (tmp_path / "hands").write_text("R1")
    main(["check", "--json", "--file", str(tmp_path / "hands")])
    codes = {json.loads(capsys.readouterr().out)["error"]["code"]}
    codes |= {found.code for found in (*refusals.errors(), *refusals.problems())}
    assert codes == documented_codes() - (set() if HAS_OPEN_SPIEL else {"bad_outcome"})


def test_the_readmes_link_to_files_that_exist():
    for page in ROOT.glob("README*.md"):
        links = re.findall(r"\]\(([^)#]+)", read(page))
        assert links
        assert [link for link in links if not (ROOT / link).exists()] == []
