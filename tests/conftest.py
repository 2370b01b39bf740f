import os
import sys
import tempfile
from pathlib import Path

import pytest

# Installs the outside ruleset Beacons for this process and for all that it starts.
OUTSIDE = str(Path(__file__).parent / "outside")
sys.path.append(OUTSIDE)
os.environ["PYTHONPATH"] = OUTSIDE

pytest.register_assert_rewrite("tests.services.players")


@pytest.fixture(scope="session")
def scratch():
    """Outside the checkout and pytest's own folder, which PostgreSQL's user may not reach."""
    with tempfile.TemporaryDirectory(prefix="starpost-") as folder:
        Path(folder).chmod(0o755)
        yield Path(folder)
