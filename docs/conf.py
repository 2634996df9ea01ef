"""Sphinx settings for the manual."""

import ast
import sys
from pathlib import Path

import okey_rules
from okey_rules import __version__, analysis, arrays, bots, okey101  # noqa: F401

# A public class names its public package, but autodoc reads its fields' docstrings from its file.
for name in okey_rules.__all__:  # Some load on first use, which would name the package again.
    getattr(okey_rules, name)
for name, module in list(sys.modules.items()):
    if name.startswith("okey_rules.") and getattr(module, "__file__", "").endswith(".py"):
        for node in ast.parse(Path(module.__file__).read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                getattr(module, node.name).__module__ = module.__name__

project = "okey-rules"
release = __version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme = "furo"
html_show_copyright = False
myst_heading_anchors = 3

nitpicky = True
nitpick_ignore_regex = [
    ("py:class", r"(collections|concurrent|gymnasium|hypothesis|numpy|pyspiel|random)\..*"),
    ("py:class", r"okey_rules\..*T"),  # Type variables.
    ("py:class", r"ArrayLike|NDArray|np\..*|(okey_rules\._support\..*)?(Drawable|HouseRules)"),
    ("py:class", r"Plays|okey_rules\..*\.(BasePad|View|_Observer|_PolicyBot)"),
]
suppress_warnings = ["ref.python"]  # The two games have classes of the same names.
default_role = "py:obj"
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_default_options = {
    "members": True,
    "undoc-members": True,
    "inherited-members": "BaseException, str, tuple",
}
