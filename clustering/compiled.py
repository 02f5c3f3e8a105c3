"""How the inner loops are compiled. They allocate nothing, so they count no references."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])
Row: TypeAlias = Any  # one record of a structured array; compiled code reads fields as attributes
Rows: TypeAlias = Any  # a structured array

_PACKAGE = Path(__file__).parent
# Without its runtime, Numba counts no references; without wrappers, it compiles sooner.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """A function that only compiled code may call."""
    options: dict[str, Any] = {"no_cpython_wrapper": True, **_OPTIONS}
    return cast(Function, numba.njit(**options)(function))


def entry_point(function: Function) -> Function:
    """A function that Python calls. It is cached on disk with every kernel that it uses.

    Numba notices a change only in the function's own file, so each version of the package gets
    a cache folder of its own.
    """
    sources = b"".join(path.read_bytes() for path in sorted(_PACKAGE.glob("*.py")))
    config: Any = numba.config
    configured = config.CACHE_DIR
    config.CACHE_DIR = str(Path(configured or _PACKAGE / "__pycache__", f"{zlib.crc32(sources):x}"))
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    finally:
        config.CACHE_DIR = configured
