"""Load the compiled kernels, compiling them first if the cache lacks them.

Importing Numba and reading its own cache takes longer than most searches, so the cache
holds a plain object file, and Numba runs only when that has to be made.
"""

import contextlib
import ctypes
import functools
import hashlib
import logging
import os
import sys
import threading
from pathlib import Path
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import numpy as np

from treebuilder.kernels import layout
from treebuilder.model.errors import InputError, TreebuilderError
from treebuilder.model.files import write_atomically

_SOURCES = Path(__file__).parent
_LOADING = threading.Lock()


class Struct:
    """A record of `layout`, held by Python. It keeps alive what its fields point to."""

    def __init__(self, record: type, **values: Any) -> None:
        self._index = layout.fields(record)
        # Spare words keep the next thread's record off this one's cache lines.
        self._words = (ctypes.c_int64 * (len(self._index) + 16))()
        self._held = values
        self.address = ctypes.addressof(self._words)
        for name, value in values.items():
            self[name] = _word(value)

    def __getitem__(self, name: str) -> int:
        return int(self._words[self._index[name]])

    def __setitem__(self, name: str, value: int) -> None:
        self._words[self._index[name]] = value


def _word(value: Struct | np.ndarray | int) -> int:
    if isinstance(value, np.ndarray):
        return value.ctypes.data
    return value.address if isinstance(value, Struct) else int(value)


class Kernels:
    """The exports of `entry` and `table`. A call releases the GIL."""

    def __init__(self, object_code: bytes) -> None:
        self._engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
        self._engine.add_object_file(llvm.ObjectFileRef.from_data(object_code))
        self._engine.finalize_object()
        self._functions: dict[str, Any] = {}

    def call(self, name: str, *arguments: Struct | np.ndarray | int) -> int:
        if name not in self._functions:
            prototype = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * len(arguments))
            self._functions[name] = prototype(self._engine.get_function_address(name))
        return int(self._functions[name](*map(_word, arguments)))


def _processor() -> tuple[str, str]:
    """Return the name and features to compile for, heeding Numba's own settings."""
    if name := os.environ.get("NUMBA_CPU_NAME"):
        return name, os.environ.get("NUMBA_CPU_FEATURES", "")
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def target_machine() -> llvm.TargetMachine:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    name, features = _processor()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(name, features, opt=3, codemodel="jitdefault", jit=True)


def _cache_file(code_bits: int) -> Path:
    """Name the file after all that goes into it, so that it can never be stale."""
    target = (code_bits, llvmlite.__version__, llvm.get_process_triple(), _processor())
    digest = hashlib.sha256(repr(target).encode())
    for source in sorted([*_SOURCES.glob("*.py"), *_SOURCES.parent.glob("kernels/*.py")]):
        digest.update(source.read_bytes())
    folder = os.environ.get("NUMBA_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return Path(os.path.expanduser(folder), "treebuilder", f"{digest.hexdigest()[:32]}.o")


def _compile(code_bits: int) -> bytes:
    import subprocess

    logging.getLogger("treebuilder").warning(
        "Compiling the search for this machine. This takes some seconds, and is then cached."
    )
    settings = {
        "TREEBUILDER_CODE_BITS": str(code_bits),
        "NUMBA_OPT": "0",
        "NUMBA_DISABLE_JIT": "0",
        "PYTHONPATH": os.pathsep.join([str(_SOURCES.parents[1]), *filter(None, sys.path)]),
    }
    command = [sys.executable, "-P", "-m", "treebuilder.native.compiler"]
    result = subprocess.run(command, env=os.environ | settings, capture_output=True, check=False)
    if result.returncode:
        reason = result.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise TreebuilderError(f"Numba could not compile the search: {reason}")
    return result.stdout


@functools.cache
def _load(code_bits: int) -> Kernels:
    path = _cache_file(code_bits)
    with contextlib.suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[32:]).digest() == stored[:32]:  # damaged code would crash
            return Kernels(stored[32:])
    object_code = _compile(code_bits)
    with contextlib.suppress(InputError):  # with nowhere to write, run uncached
        write_atomically({path: hashlib.sha256(object_code).digest() + object_code})
    return Kernels(object_code)


def load_kernels(code_bits: int) -> Kernels:
    with _LOADING:
        return _load(code_bits)
