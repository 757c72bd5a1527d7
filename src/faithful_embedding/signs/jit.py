"""Compiling kernels with numba, and keeping the machine code between runs."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, cast

import numba
from numba.core.registry import cpu_target

Kernel = Callable[..., Any]

# (triple, CPU, features), after NUMBA_CPU_NAME and NUMBA_CPU_FEATURES have had their say.
TARGET = cpu_target.target_context.codegen().magic_tuple()
HAS_AVX512 = "+avx512f" in TARGET[2].split(",")


def reads(dtype: str, ndim: int, layout: str = "C") -> Any:
    return numba.types.Array(getattr(numba, dtype), ndim, layout, readonly=True)


def writes(dtype: str, ndim: int, layout: str = "C") -> Any:
    return numba.types.Array(getattr(numba, dtype), ndim, layout)


def helper(function: Kernel) -> Kernel:
    """A function that kernels call; it is compiled as part of them."""
    return cast(Kernel, numba.njit(forceinline=True, no_cpython_wrapper=True)(function))


def kernel(*arguments: Any) -> Callable[[Kernel], Kernel]:
    """Compile a function for these argument types. It releases the GIL and checks no bounds."""

    def compile_(function: Kernel) -> Kernel:
        # numba names cache files after the function. Jobs that race to put different code in one
        # file can load each other's, and it overlooks edits to the vectors: name what varies.
        vectors = Path(__file__).with_name("vectors.py").read_bytes()
        variant = sha256(repr((TARGET, arguments)).encode() + vectors)
        function.__qualname__ = f"{function.__name__}_{variant.hexdigest()[:12]}"
        compiled = numba.njit(nogil=True)(function)
        with suppress(RuntimeError):  # nowhere to write: compile in every process
            compiled.enable_caching()
        compiled.compile(arguments)
        compiled.disable_compile()
        return cast(Kernel, compiled)

    return compile_
