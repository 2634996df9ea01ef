"""Sphinx settings for the manual."""

from okey_rules import __version__

project = "okey-rules"
release = __version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]
html_theme = "furo"
html_show_copyright = False
myst_heading_anchors = 3

nitpicky = True
nitpick_ignore_regex = [
    ("py:class", r"(collections|concurrent|gymnasium|hypothesis|numpy|random)\..*"),
    ("py:class", r"okey_rules\..*T"),  # Type variables.
    ("py:class", r"ArrayLike|NDArray|np\..*|(okey_rules\._support\..*)?(Drawable|HouseRules)"),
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
