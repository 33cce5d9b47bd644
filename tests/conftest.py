import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"

# Tests keep out of the user's own cache, and share one between runs because building it is the slow part.
os.environ.setdefault("WORDKIN_CACHE", str(ROOT / ".wordkin_cache"))

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The folder of other people's data beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("needs the data in ../shared")
    return SHARED
