"""The machines that code is compiled for."""

import os

import llvmlite.binding as llvm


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
