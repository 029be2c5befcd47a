"""The toolchain that turns kernels into machine code. It knows nothing of Wordle."""
