import faulthandler
import os
import sys
from importlib.util import find_spec

import pytest
from hypothesis import HealthCheck, Phase, settings

# OpenSpiel has no build for the newest Python.
collect_ignore = [] if find_spec("pyspiel") else ["adapters/test_openspiel.py"]

# Seeded, so that a failure in CI fails everywhere. "deep" searches afresh each time.
_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("seeded", max_examples=60, derandomize=True, **_COMMON)
settings.register_profile("deep", max_examples=1800, derandomize=False, **_COMMON)
settings.register_profile(
    "mutants", max_examples=30, derandomize=True, phases=[Phase.explicit, Phase.generate], **_COMMON
)


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    settings.load_profile(config.getoption("hypothesis_profile") or "seeded")


@pytest.fixture(autouse=True)
def _quicker_for_a_mutant(request):
    mutant = os.environ.get("MUTANT_UNDER_TEST", "")
    if "__mutmut_" not in mutant:
        yield
        return
    plays_games = request.path.parent.name in ("classic", "okey101") and hasattr(
        request.function, "hypothesis"
    )
    if plays_games and mutant.startswith("okey_rules.solver"):
        pytest.skip("whole games are a slow way to test the solver")
    # A mutant that loops for ever is stopped in the test where it does.
    faulthandler.dump_traceback_later(10, file=sys.__stderr__, exit=True)
    yield
    faulthandler.cancel_dump_traceback_later()
