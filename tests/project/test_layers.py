import ast
import subprocess
import sys

from tests.support import ROOT

PACKAGE = ROOT / "src" / "okey_rules"

# Lowest first. The package's other modules lie below all of these, and "" is its public face.
LAYERS = [{"solver"}, {"game"}, {""}, {"bots"}, {"render"}, {"adapters", "testing"}, {"cli"}]
LAYERS.append({"__main__"})


def level(module):
    top = [*module.split("."), ""][1]
    return next((at for at, names in enumerate(LAYERS) if top in names), -1)


def imports():
    """Each module with each name that it imports, those inside functions included."""
    for path in sorted(PACKAGE.rglob("*.py")):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        module = ".".join(parts).removesuffix(".__init__")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((module, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, "imports are absolute"
                yield module, node.module


OWN = [(module, used) for module, used in imports() if used.split(".")[0] == "okey_rules"]


def test_imports_point_down_but_for_the_hook_that_notebooks_call():
    upward = [(module, used) for module, used in OWN if level(used) > level(module)]
    assert upward == [("okey_rules._values", "okey_rules.render")]


def test_bots_know_the_game_by_its_public_names_alone():
    used = {used for module, used in OWN if module.startswith("okey_rules.bots")}
    outside = {name for name in used if not name.startswith("okey_rules.bots")}
    assert outside == {"okey_rules", "okey_rules._checks"}


def test_the_core_imports_no_clock_no_global_random_state_and_no_output():
    impure = {"datetime", "io", "logging", "os", "pathlib", "random", "secrets", "sys", "time"}
    core = {used for module, used in imports() if level(module) <= level("okey_rules")}
    assert "hashlib" in core
    assert not core & impure


def test_importing_the_package_loads_attrs_and_no_extra():
    code = "import sys; old = {*sys.modules}; import okey_rules; print(*{*sys.modules} - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    packages = {name.split(".")[0] for name in loaded} - sys.stdlib_module_names
    assert packages == {"attr", "attrs", "okey_rules"}
    assert max(level(name) for name in loaded if name.startswith("okey_rules.")) == 1
