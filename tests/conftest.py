import pytest
from hypothesis import HealthCheck, settings

# Seeded, so that a failure in CI fails everywhere. "deep" searches afresh each time.
_COMMON = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("seeded", max_examples=100, derandomize=True, **_COMMON)
settings.register_profile("deep", max_examples=3000, derandomize=False, **_COMMON)
settings.register_profile(
    "mutants", max_examples=30, derandomize=True, phases=["explicit", "generate"], **_COMMON
)


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    settings.load_profile(config.getoption("hypothesis_profile") or "seeded")
