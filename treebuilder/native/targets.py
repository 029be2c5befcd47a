"""The machines that code is compiled for."""

import os

from treebuilder.model.errors import TreebuilderError

try:
    import llvmlite.binding as llvm
except OSError as error:
    raise TreebuilderError(
        "LLVM does not load. On Windows, install the Microsoft Visual C++ Redistributable "
        "(https://aka.ms/vs/17/release/vc_redist.x64.exe, or vc_redist.arm64.exe). Elsewhere, "
        f"install llvmlite again. The cause: {error}"
    ) from error

__all__ = ["llvm", "processor", "target_machine"]


def processor() -> tuple[str, str]:
    """Return the name and features to compile for, heeding Numba's own settings."""
    if name := os.environ.get("NUMBA_CPU_NAME"):
        return name, os.environ.get("NUMBA_CPU_FEATURES", "")
    return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()


def target_machine(wasm: bool = False) -> llvm.TargetMachine:
    if wasm:
        llvm.initialize_all_targets()
        llvm.initialize_all_asmprinters()
        target = llvm.Target.from_triple("wasm32-unknown-unknown")
        return target.create_target_machine("mvp", "+simd128,+bulk-memory,+sign-ext", opt=3)
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(*processor(), opt=3, codemodel="jitdefault", jit=True)
