import ast
import subprocess
import sys
from graphlib import TopologicalSorter

from tests.support import ROOT

PACKAGE = ROOT / "src" / "okey_rules"

# Lowest first. The package's other modules lie below all of these, and "" is its public face.
LAYERS = [
    {"_support"},
    {"tiles", "rules"},
    {"solver"},
    {"engine"},
    {"documents", "rack"},
    {"classic", "okey101"},
    {"variants"},
    {"analysis"},
    {"interop", "words"},
    {""},
    {"render"},
    {"bots"},
    {"arrays"},
    {"adapters", "testing"},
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


def test_imports_point_down_and_make_no_circle_but_for_the_hooks():
    assert {(module, used) for module, used in OWN if level(used) > level(module)} == HOOKS
    assert not [pair for pair in OWN if set(map(top, pair)) == {"classic", "okey101"}]
    graph = TopologicalSorter()
    for module, used in OWN - HOOKS:
        graph.add(module, used)
    graph.prepare()  # It raises if there is a circle.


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


def test_classic_okey_is_played_saved_and_told_without_loading_okey_101():
    code = """
import sys
from okey_rules import GameState, Rules, analysis, bots, describe, render, to_data
state = bots.play([bots.greedy_bot] * 4, 7, rules=Rules(max_rounds=1))
view = state.view(0, recall=True)
GameState.from_json(state.to_json()), to_data(view.results), render.text(view)
describe(view.last_event), describe(view.last_event.action), describe(analysis.outlook(view))
assert "okey_rules.okey101" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
