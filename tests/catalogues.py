"""Bring each language's catalogue up to date with the source, and compile it.

python -m tests.catalogues [NEW_LANGUAGE]
"""

import ast
import sys

import polib

from tests.support import ROOT

PACKAGE = ROOT / "src" / "okey_rules"
WORDS = PACKAGE / "words"


def messages():
    """Each message in the source, with its plural or with nothing."""
    found = {}
    for path in sorted(PACKAGE.rglob("*.py")):
        calls = [it for it in ast.walk(ast.parse(path.read_bytes())) if isinstance(it, ast.Call)]
        for call in sorted(calls, key=lambda call: call.lineno):
            name = ast.unparse(call.func).rpartition(".")[2]
            if name in ("_", "N_", "ngettext", "CommandError") and isinstance(
                call.args[0], ast.Constant
            ):
                found[call.args[0].value] = call.args[1].value if name == "ngettext" else ""
    return found


def update(path):
    catalogue = polib.pofile(path) if path.exists() else polib.POFile()
    catalogue.metadata.setdefault("Language", path.stem)
    catalogue.metadata.setdefault("Content-Type", "text/plain; charset=UTF-8")
    catalogue.metadata.setdefault("Plural-Forms", "nplurals=2; plural=(n != 1);")
    catalogue[:] = [
        catalogue.find(message)
        or polib.POEntry(
            msgid=message, msgid_plural=plural, msgstr_plural={0: "", 1: ""} if plural else {}
        )
        for message, plural in messages().items()
    ]
    catalogue.save(path)
    catalogue.save_as_mofile(path.with_suffix(".mo"))
    print(f"{path.name}: {len(catalogue.untranslated_entries())} to translate")


if __name__ == "__main__":
    for path in {*WORDS.glob("*.po"), *(WORDS / f"{lang}.po" for lang in sys.argv[1:])}:
        update(path)
