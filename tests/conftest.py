import os
import sys
from pathlib import Path

# Installs the outside ruleset Beacons for this process and for all that it starts.
OUTSIDE = str(Path(__file__).parent / "outside")
sys.path.append(OUTSIDE)
os.environ["PYTHONPATH"] = OUTSIDE
