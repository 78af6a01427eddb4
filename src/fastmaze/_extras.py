"""Optional dependencies."""

import importlib


def require_extra(extra: str, module: str, package: str) -> None:
    try:
        importlib.import_module(module)
    except ImportError:
        raise ImportError(
            f"this needs {package} (fastmaze's {extra} extra); run: pip install {package}"
        ) from None


def require_pillow() -> None:
    require_extra("image", "PIL", "pillow")
