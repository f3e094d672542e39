"""All that touches Numba, some of it not public. Importing this imports Numba."""

import hashlib
import logging
import pickle
import sys
import types
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, codegen, compiler, compiler_lock, registry, serialize
from numba.extending import overload

from archie.kernel.folders import folder_for, keep

log = logging.getLogger(__name__)


def dispatcher(function: Callable[..., Any], options: dict[str, bool]) -> Callable[..., Any]:
    """`function`, compiled for each set of argument types that it meets."""
    compiled = _Dispatcher(
        function, targetoptions={"nopython": True, "error_model": "numpy", **options}
    )
    compiled._cache = _MachineCode(function)
    return compiled


def register(name: Callable[..., Any], body: Callable[..., Any], options: dict[str, bool]) -> None:
    """Compile `body` wherever a kernel calls `name`."""
    usual: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True, "forceinline": False}
    usual |= {"no_cpython_wrapper": True, "pipeline_class": _SubroutineCompiler}
    overload(name, jit_options=usual | options, strict=False)(lambda *args, **kwargs: body)


class _SubroutineCompiler(compiler.Compiler):  # type: ignore[misc]
    def __init__(self, typing: Any, target: Any, library: Any, *rest: Any) -> None:
        super().__init__(typing, target, _Unbuilt(target.codegen(), "subroutine"), *rest)


class _Unbuilt(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A subroutine's code, which is only ever linked into a kernel, and optimised there.

    Numba would optimise it and make machine code of it at every level of the calls above it too.
    """

    @property
    def codegen(self) -> Any:
        """With no machine code, there is nowhere to note the Python environment."""
        return types.SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Dispatcher(registry.CPUDispatcher):  # type: ignore[misc]
    def compile(self, signature: Any) -> Any:
        """`NUMBA_DISABLE_JIT` is ignored: as plain Python, narrow integers would overflow."""
        with compiler_lock.global_compiler_lock:
            disabled, numba.config.DISABLE_JIT = numba.config.DISABLE_JIT, False
            try:
                return super().compile(signature)
            finally:
                numba.config.DISABLE_JIT = disabled


class _MachineCode(caching.NullCache):  # type: ignore[misc]
    """A checksummed file for each signature. Numba's own cache misses edits to subroutines, and
    raises on a damaged file or a full disk."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        try:
            saved = zlib.decompress(self._path(signature, context.codegen()).read_bytes())
        except (OSError, zlib.error):
            log.info("Compiling for this machine. This happens once and can take 20 seconds.")
            return None
        return compiler.CompileResult._rebuild(context, *pickle.loads(saved))

    def save_overload(self, signature: Any, result: Any) -> None:
        # Code that holds an address is good for this process alone.
        if not result.library.has_dynamic_globals:
            saved = zlib.compress(serialize.dumps(result._reduce()), 1)
            keep(self._path(signature, result.codegen), saved)

    def _path(self, signature: Any, generator: Any) -> Path:
        built_for = (_spelt(signature), generator.magic_tuple(), numba.__version__, sys.version)
        digest = hashlib.sha256(repr(built_for).encode()).hexdigest()[:16]
        return folder_for(self._function.__module__) / f"{self._function.__name__}-{digest}.code"


def _spelt(signature: Any) -> list[Any]:
    """Numba's names for types, with the fields of named tuples, which its own names leave out."""
    return [
        (getattr(each, "fields", ()), _spelt(each))
        if isinstance(each, numba.types.BaseTuple)
        else str(each)
        for each in signature
    ]
