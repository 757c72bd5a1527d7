"""Compiling kernels with numba, and keeping the machine code between runs."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from threading import get_ident
from typing import Any, cast

import numba
from filelock import FileLock
from numba.core import config
from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

Kernel = Callable[..., Any]

_LONGEST_WAIT = 60  # seconds for another process to compile a kernel, which takes a few

# (triple, CPU, features), after NUMBA_CPU_NAME and NUMBA_CPU_FEATURES have had their say.
TARGET = cpu_target.target_context.codegen().magic_tuple()
FEATURES = TARGET[2].split(",")
HAS_AVX512 = "+avx512f" in FEATURES
SHUFFLES_BEAT_POPCOUNT = "+avx2" in FEATURES and "+avx512vpopcntdq" not in FEATURES


def reads(dtype: str, ndim: int, layout: str = "C") -> Any:
    return numba.types.Array(getattr(numba, dtype), ndim, layout, readonly=True)


def writes(dtype: str, ndim: int, layout: str = "C") -> Any:
    return numba.types.Array(getattr(numba, dtype), ndim, layout)


class _OnOtherThreads:
    """True on every thread but the one that made it."""

    def __init__(self) -> None:
        self.thread = get_ident()

    def __bool__(self) -> bool:
        return get_ident() != self.thread


@contextmanager
def _jit_enabled() -> Iterator[None]:
    """Lift NUMBA_DISABLE_JIT for this block and thread, as vectors have no meaning in Python."""
    with global_compiler_lock:
        config.reload_config()  # or the compiler would, and so undo the change
        disabled = config.DISABLE_JIT
        config.DISABLE_JIT = disabled and _OnOtherThreads()
        try:
            yield
        finally:
            config.DISABLE_JIT = disabled


class _MachineCodeCache(FunctionCache):  # type: ignore[misc]
    """numba's own cache first imports its whole compiler, which takes a quarter of a job's start.

    Stored code needs only the memory manager. After a miss, the compiler loads the rest itself.
    """

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with self._guard_against_spurious_io_errors():
            return self._load_overload(sig, target_context)


@_jit_enabled()
def helper(function: Kernel, **options: Any) -> Kernel:
    """A function that kernels call; it is compiled as part of them."""
    return cast(Kernel, numba.njit(forceinline=True, no_cpython_wrapper=True, **options)(function))


def kernel(*arguments: Any) -> Callable[[Kernel], Kernel]:
    """Compile a function for these argument types. It releases the GIL and checks no bounds."""

    @_jit_enabled()
    def compile_(function: Kernel) -> Kernel:
        # numba names cache files after the function. Jobs that race to put different code in one
        # file can load each other's, and it overlooks edits to the vectors: name what varies.
        vectors = Path(__file__).with_name("vectors.py").read_bytes()
        variant = sha256(repr((TARGET, arguments)).encode() + vectors)
        function.__qualname__ = f"{function.__name__}_{variant.hexdigest()[:12]}"
        compiled = numba.njit(nogil=True)(function)
        with ExitStack() as held:
            with suppress(RuntimeError, OSError):  # no cache or no lock: each process compiles
                compiled._cache = cache = _MachineCodeCache(function)
                # Of the jobs that start together, one compiles and the rest load its code.
                lock = Path(cache.cache_path, f"{function.__qualname__}.lock")
                held.enter_context(FileLock(lock, timeout=_LONGEST_WAIT))
            compiled.compile(arguments)
        compiled.disable_compile()
        return cast(Kernel, compiled)

    return compile_
