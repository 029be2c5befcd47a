"""Compile a program into one file, which the command line names. `cache` runs this.

Numba turns each kernel into LLVM IR. Optimising them once, as a whole, is quicker than
letting Numba optimise each again inside every caller, so it runs with NUMBA_OPT=0.
"""

import gc
import importlib
import json
import re
import sys
from pathlib import Path

import llvmlite.binding as llvm

from treebuilder.native import jit
from treebuilder.native.builds import symbol
from treebuilder.native.memory import BUILD, PointerType, RecordType
from treebuilder.native.targets import SWIZZLE, target_machine

C_LIBRARY = {"printf", "fflush", "log2"}  # any other name would be a null address at run time


def link(exports: list[str]) -> llvm.ModuleRef:
    """Return one module of all the kernels, in which only these exports are visible."""
    modules = []
    for name, kernel in jit.KERNELS.items():
        source = kernel.library.get_llvm_str()
        source = re.sub(
            rf'@"?{re.escape(kernel.fndesc.mangled_name)}"?\(', f"@{symbol(name)}(", source
        )
        source = re.sub(rf"(?m)^declare .*@{symbol(name)}\(.*$", "", source)  # if it calls itself
        if BUILD.wasm_exports:
            source = _for_wasm(source, name if name in exports else None)
        modules.append(llvm.parse_assembly(source))
    program, *others = modules
    for module in others:
        program.link_in(module)
    visible = set(map(symbol, exports))
    for value in (*program.functions, *program.global_variables):
        if not value.is_declaration and value.name not in visible:
            value.linkage = "internal"
    return program


def _for_wasm(source: str, export: str | None) -> str:
    """Retarget a module. With named exports, its object code runs with no linker."""
    machine, source = target_machine(wasm=True), source.replace(SWIZZLE, "llvm.wasm.swizzle")
    source = re.sub(r"(?m)^target triple = .*", f'target triple = "{machine.triple}"', source)
    source = re.sub(
        r"(?m)^target datalayout = .*", f'target datalayout = "{machine.target_data}"', source
    )
    heading = rf"(?m)^(define .*@{symbol(export or '')}\(.*) \{{$"
    return re.sub(heading, rf'\1 "wasm-export-name"="{export}" {{', source) if export else source


def _parameters(name: str) -> str:
    """Return a letter for each parameter: r for a record, i for an integer."""
    kinds = jit.KERNELS[name].signature.args
    if any(isinstance(kind, PointerType) for kind in kinds):
        sys.exit(f"The export {name} takes a pointer. Pass an address, and cast it with a count.")
    return "".join("r" if isinstance(kind, RecordType) else "i" for kind in kinds)


def main() -> None:
    gc.disable()  # this process is short, and collecting took a tenth of it
    importlib.import_module(BUILD.program)
    exports = list(BUILD.wasm_exports or jit.EXPORTS)
    program, machine = link(exports), target_machine(bool(BUILD.wasm_exports))
    tuning = llvm.create_pipeline_tuning_options(speed_level=1 if BUILD.checked else 3)
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(program, passes)
    needed = {each.name for each in program.functions if each.is_declaration}
    if missing := sorted(name for name in needed - C_LIBRARY if not name.startswith("llvm.")):
        sys.exit(f"The kernels call {', '.join(missing)}, but no kernel has that name.")
    parameters = json.dumps({name: _parameters(name) for name in exports})
    Path(sys.argv[1]).write_bytes(f"{parameters}\n".encode() + machine.emit_object(program))


if __name__ == "__main__":
    main()
