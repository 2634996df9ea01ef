import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("module", "missing", "extra"),
    [
        ("adapters.pettingzoo", "pettingzoo", "pettingzoo"),
        ("adapters.pettingzoo", "numpy", "pettingzoo"),
        ("adapters.openspiel", "pyspiel", "openspiel"),
        ("adapters.openspiel", "numpy", "openspiel"),
        ("arrays", "numpy", "numpy"),
        ("testing", "hypothesis", "testing"),
    ],
)
def test_importing_without_the_extra_says_which_to_install(module, missing, extra):
    code = f"import sys; sys.modules[{missing!r}] = None; import okey_rules.{module}"
    failed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert f"install okey-rules with its '{extra}' extra" in failed.stderr.splitlines()[-1]
