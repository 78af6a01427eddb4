"""Optional dependencies."""

import importlib
from typing import Any


def require_extra(extra: str, module: str, package: str) -> None:
    try:
        importlib.import_module(module)
    except ImportError:
        raise ImportError(
            f"this needs {package} (fastmaze's {extra} extra); run: pip install {package}"
        ) from None


class LazyModule:
    """Stands for an optional module, and imports it when one of its names is used."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # tools look for such names in every global
            raise AttributeError(name)
        return getattr(importlib.import_module(self._name), name)


def require_pillow() -> None:
    require_extra("image", "PIL", "pillow")
