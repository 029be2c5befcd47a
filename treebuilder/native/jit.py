"""Compilation policy. A kernel's annotations are its Numba signature."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar, cast, get_type_hints

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from treebuilder.native import memory
from treebuilder.native.builds import symbol

Function = TypeVar("Function", bound=Callable[..., Any])

TYPES: dict[type, Any] = {}
KERNELS: dict[str, Any] = {}  # each as Numba compiled it, alone
EXPORTS: list[str] = []


def _signature(function: Callable[..., Any]) -> Any:
    *arguments, result = (
        TYPES.get(declared) or memory.numba_type(declared)
        for declared in get_type_hints(function).values()
    )
    return result(*arguments)


def _compile(function: Function, forceinline: bool) -> Function:
    memory.define_casts()
    function.__globals__["print"] = _print
    # With no reference counts or wrappers, the code needs nothing of Python's or Numba's.
    jit = numba.njit(
        _signature(function),
        forceinline=forceinline,
        no_cpython_wrapper=True,
        no_cfunc_wrapper=True,
        _nrt=False,
        error_model="numpy",
    )
    if function.__name__ in KERNELS:
        raise NameError(f"Two kernels are named {function.__name__}.")
    [KERNELS[function.__name__]] = jit(function).overloads.values()
    # Called by name, a kernel is not copied into each caller, which took most of the time.
    return declared(function.__name__)(function)


def kernel(function: Function) -> Function:
    """Compile a function for other kernels to call."""
    return _compile(function, forceinline=False)


def inline(function: Function) -> Function:
    """Compile a function into each of its callers."""
    return _compile(function, forceinline=True)


def export(function: Function) -> Function:
    """Compile a kernel that Python can call by name."""
    EXPORTS.append(function.__name__)
    return kernel(function)


def declared(name: str) -> Callable[[Function], Function]:
    """Make a stub call the kernel of this name, which lets kernels be mutually recursive."""
    # Numba wants an address now. Its own copy never runs: `compiler` links the real one.
    llvm.add_symbol(symbol(name), 1)

    def call(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        convention, shape = context.call_conv, (signature.return_type, signature.args)
        callee = cgutils.get_or_insert_function(
            builder.module, convention.get_function_type(*shape), symbol(name)
        )
        status, value = convention.call_function(builder, callee, *shape, arguments)
        with builder.if_then(status.is_error, likely=False):
            convention.return_status_propagate(builder, status)
        return value

    return lambda stub: _define(stub, call)


def instruction(emit: Callable[..., Any], touches: int = 0) -> Callable[[Function], Function]:
    """Give a stub the LLVM instructions that `emit(builder, *arguments)` builds.

    They read or write `touches` items at any pointer among the arguments.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        plain = (
            memory.accessed(context, builder, kind, value, touches)
            if isinstance(kind, memory.PointerType)
            else value
            for kind, value in zip(signature.args, arguments, strict=True)
        )
        value = emit(builder, *plain)
        return context.get_dummy_value() if signature.return_type == numba.void else value

    return lambda stub: _define(stub, generate)


def _define(stub: Function, generate: Callable[..., Any]) -> Function:
    signature = _signature(stub)

    def typing(context: Any, *arguments: Any) -> Any:
        return signature, generate

    # Numba reads the parameters from the signature, less the first.
    names = ["context", *inspect.signature(stub).parameters]
    parameters = [inspect.Parameter(n, inspect.Parameter.POSITIONAL_OR_KEYWORD) for n in names]
    typing.__name__ = stub.__name__
    typing.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    return cast(Function, intrinsic(typing))


@intrinsic(prefer_literal=True)
def _print(typing_context: Any, *kinds: Any) -> Any:
    """`print`, for integers and literal text. Numba's own would call into Python."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        parts, numbers = [], []
        for kind, value in zip(kinds, cgutils.unpack_tuple(builder, arguments[0]), strict=True):
            if isinstance(kind, numba.types.StringLiteral):
                parts.append(kind.literal_value.replace("%", "%%"))
            else:
                parts.append("%lld")
                numbers.append(context.cast(builder, value, kind, numba.int64))
        cgutils.printf(builder, " ".join(parts) + "\n", *numbers)
        flush = ir.FunctionType(ir.IntType(32), [memory.ADDRESS])
        builder.call(
            cgutils.get_or_insert_function(builder.module, flush, "fflush"), [memory.ADDRESS(None)]
        )
        return context.get_dummy_value()

    return numba.void(numba.types.StarArgTuple.from_types(kinds)), generate
