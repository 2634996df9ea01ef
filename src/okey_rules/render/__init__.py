"""Text and SVG pictures of hands, layouts, racks, results and views."""

from okey_rules._support._packages import publish
from okey_rules.render._svg import svg
from okey_rules.render._text import text

__all__ = ["svg", "text"]

publish(__name__)
