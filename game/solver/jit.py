"""How the solver's inner loops are compiled, and where the machine code is kept."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba import extending

Function = TypeVar("Function", bound=Callable[..., Any])


def cache_folder() -> Path:
    """A folder for this very source: numba's own check misses an edit in another file."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    version = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]
    home = os.environ.get("ACCORDION_HOME") or platformdirs.user_data_dir("accordion")
    parent = os.environ.get("NUMBA_CACHE_DIR") or Path(home, "numba")
    return Path(parent, version).expanduser().absolute()


numba.config.CACHE_DIR = str(cache_folder())  # type: ignore[attr-defined]


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It may not allocate, so nothing counts references."""
    options: dict[str, Any] = {"cache": True, "_nrt": False, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(**options)(function))


def inline(function: Function) -> Function:
    """Let kernels call a function. Called from Python, it runs as it is written."""
    return extending.register_jitable(_nrt=False, forceinline=True)(function)


def count(bits: int) -> int:
    """How many bits are set. In a kernel this is one instruction."""
    return bits.bit_count()


@extending.intrinsic
def _population(context: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, args: builder.ctpop(args[0])


extending.overload(count)(lambda bits: lambda bits: _population(bits))  # type: ignore[call-arg]
