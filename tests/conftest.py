from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def data():
    """The sample footage, which is not part of the repository."""
    if not DATA.is_dir():
        pytest.skip("needs ../shared/data")
    return DATA
