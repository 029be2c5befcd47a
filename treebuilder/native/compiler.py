"""Compile the kernels into one object file on standard output. `loader` runs this.

Numba turns each kernel into LLVM IR. Optimising them once, as a whole, is quicker than
letting Numba optimise each again inside every caller, so it runs with NUMBA_OPT=0.
"""

import re
import sys

import llvmlite.binding as llvm

from treebuilder.kernels import entry, table  # noqa: F401  (they fill jit.EXPORTS)
from treebuilder.native import jit
from treebuilder.native.loader import target_machine


def link() -> llvm.ModuleRef:
    """Return one module in which only the exports are visible, under their plain names."""
    modules = []
    for name, compiled in jit.EXPORTS.items():
        source = compiled.inspect_llvm()
        source = re.sub(rf"^declare .* @{name}\(.*$", "", source, flags=re.MULTILINE)
        modules.append(llvm.parse_assembly(source.replace(f"@{compiled.native_name}", f"@{name}")))
    program, *others = modules
    for module in others:
        program.link_in(module)
    for function in program.functions:
        if not function.is_declaration and function.name not in jit.EXPORTS:
            function.linkage = "internal"
    return program


def main() -> None:
    program, machine = link(), target_machine()
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(program, passes)
    sys.stdout.buffer.write(machine.emit_object(program))


if __name__ == "__main__":
    main()
