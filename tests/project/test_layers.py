import ast
import subprocess
import sys
from graphlib import TopologicalSorter

from tests.support import ROOT

PACKAGE = ROOT / "src" / "okey_rules"

# Lowest first. The package's other modules lie below all of these, and "" is its public face.
LAYERS = [
    {"_support"},
    {"tiles", "hand", "rules"},
    {"solver"},
    {"engine"},
    {"documents", "rack"},
    {"classic", "okey101"},
    {"variants"},
    {"interop", "words"},
    {""},
    {"render"},
    {"analysis"},
    {"bots"},
    {"arrays"},
    {"adapters", "testing", "game"},
    {"cli"},
    {"__main__"},
]
HOOKS = {
    ("okey_rules._support._values", "okey_rules.render"),
    ("okey_rules._support._field_types", "okey_rules.interop._pydantic"),
    ("okey_rules.errors", "okey_rules._support._field_types"),
    ("okey_rules.errors", "okey_rules"),
}
"""Only a notebook's call leads to the first, and Pydantic's to the second, also from an error.

Only a type checker follows the last."""


def top(module):
    return [*module.split("."), ""][1]


def level(module):
    return next((at for at, names in enumerate(LAYERS) if top(module) in names), -1)


def name_of(path):
    parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


TREES = {name_of(path): ast.parse(path.read_bytes()) for path in sorted(PACKAGE.rglob("*.py"))}


def imports():
    """Each module with each module and name that it imports, those inside functions included."""
    for module, tree in TREES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                yield from ((module, alias.name, "") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, "imports are absolute"
                for alias in node.names:
                    inner = f"{node.module}.{alias.name}"
                    yield (
                        (module, inner, "") if inner in TREES else (module, node.module, alias.name)
                    )


OWN = {(module, used) for module, used, _ in imports() if used in TREES}


def test_imports_point_down_but_for_the_hooks():
    assert {(module, used) for module, used in OWN if level(used) > level(module)} == HOOKS


def test_no_files_import_each_other_in_a_circle_but_a_state_its_view_and_its_record():
    def tied(module):
        game, _, name = module.rpartition(".")
        is_knot = (
            module.count(".") == 2 and name in ("_view", "_record") and top(module) != "engine"
        )
        return f"{game}._state" if is_knot else module

    graph = TopologicalSorter()
    for module, used in OWN - HOOKS:
        if tied(module) != tied(used):
            graph.add(tied(module), tied(used))
    assert len(list(graph.static_order())) > 50


def test_neither_game_imports_the_other():
    assert not [pair for pair in OWN if set(map(top, pair)) == {"classic", "okey101"}]


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name != "_replace"


def test_no_module_takes_an_underscored_name_or_attribute_from_another():
    assert [found for found in imports() if is_private(found[2])] == []
    for module, tree in TREES.items():
        nodes = list(ast.walk(tree))
        own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
        own |= {node.id for node in nodes if isinstance(node, ast.Name)}
        attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
        own |= {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
        taken = {node.attr for node in attributes if ast.unparse(node.value) != "self"} - own
        assert not {name for name in taken if is_private(name)}, module


def test_bots_reach_into_no_game():
    used = {used for module, used in OWN if top(module) == "bots" and top(used) != "bots"}
    assert not {
        name for name in used if "._" in name and top(name) in ("engine", "classic", "okey101")
    }


def test_the_core_imports_no_clock_no_global_random_state_and_no_output():
    impure = {"datetime", "io", "logging", "os", "pathlib", "random", "secrets", "time"}
    core = {used for module, used, _ in imports() if level(module) <= level("okey_rules")}
    assert "hashlib" in core
    assert not core & impure


def test_importing_the_package_loads_attrs_and_no_extra():
    code = "import sys; old = {*sys.modules}; import okey_rules; print(*{*sys.modules} - old)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    packages = {name.split(".")[0] for name in loaded} - sys.stdlib_module_names
    assert packages == {"attr", "attrs", "okey_rules"}
    assert "okey_rules.okey101" not in loaded
    highest = max(level(name) for name in loaded if name.startswith("okey_rules."))
    assert highest == level("okey_rules.classic")


def test_no_two_files_differ_by_a_plural():
    names = {path.stem.lstrip("_") for path in PACKAGE.rglob("*.py")}
    assert {name for name in names if f"{name}s" in names} == set()


def test_the_tests_folders_follow_the_sources():
    tools = {"benchmarks", "exhaustive", "golden", "oracles", "project"}
    folders = {path.parent.name for path in (ROOT / "tests").glob("*/test_*.py")} - tools
    assert [name for name in folders if not (PACKAGE / name).is_dir()] == []
