"""Finds the modules of a package, so that adding one needs no change to a central list."""

import importlib
import pkgutil
from types import ModuleType


def modules_of(package: str, but: str | None = None) -> list[ModuleType]:
    """Imports them all, at any depth, in the order of their names."""
    path = importlib.import_module(package).__path__
    found = pkgutil.walk_packages(path, f"{package}.")
    return [importlib.import_module(module.name) for module in found if module.name != but]
