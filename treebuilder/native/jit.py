"""Compilation policy. A kernel's annotations are its Numba signature."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast, get_type_hints

import llvmlite.binding as llvm
import numba
from numba.extending import intrinsic

from treebuilder.native import memory

Function = TypeVar("Function", bound=Callable[..., Any])

# No reference counts and no exceptions, so the code needs nothing of Python's or Numba's.
OPTIONS = {"_nrt": False, "error_model": "numpy"}
TYPES: dict[type, Any] = {}
EXPORTS: dict[str, Any] = {}


def _signature(function: Callable[..., Any]) -> Any:
    *arguments, result = (
        TYPES.get(declared) or memory.numba_type(declared)
        for declared in get_type_hints(function).values()
    )
    return result(*arguments)


def _compile(function: Function, forceinline: bool) -> Function:
    jit = numba.njit(
        _signature(function),
        forceinline=forceinline,
        no_cpython_wrapper=True,
        no_cfunc_wrapper=True,
        **OPTIONS,
    )
    return cast(Function, jit(function))


def kernel(function: Function) -> Function:
    """Compile a function for other kernels to call."""
    return _compile(function, forceinline=False)


def inline(function: Function) -> Function:
    """Compile a function into each of its callers."""
    return _compile(function, forceinline=True)


def export(function: Function) -> Function:
    """Compile a function that Python, or a `declared` stub, calls by name."""
    EXPORTS[function.__name__] = numba.cfunc(_signature(function), **OPTIONS)(function)
    return function


def declared(name: str) -> Callable[[Function], Function]:
    """Make a stub call the export of this name, which lets kernels be mutually recursive."""
    # Numba wants an address now. Its own copy never runs: `compiler` links the real one.
    llvm.add_symbol(name, 1)

    def declare(stub: Function) -> Function:
        return cast(Function, numba.types.ExternalFunction(name, _signature(stub)))

    return declare


def instruction(emit: Callable[..., Any]) -> Callable[[Function], Function]:
    """Give a stub the LLVM instructions that `emit(builder, *arguments)` builds."""

    def define(stub: Function) -> Function:
        signature = _signature(stub)

        def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
            value = emit(builder, *arguments)
            return context.get_dummy_value() if signature.return_type == numba.void else value

        def typing(context: Any, *arguments: Any) -> Any:
            return signature, generate

        # Numba reads the parameters from the signature, less the first.
        typing.__name__ = stub.__name__
        typing.__signature__ = _with_context(stub)  # type: ignore[attr-defined]
        return cast(Function, intrinsic(typing))

    return define


def _with_context(stub: Callable[..., Any]) -> inspect.Signature:
    names = ["context", *inspect.signature(stub).parameters]
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    return inspect.Signature([inspect.Parameter(name, kind) for name in names])
