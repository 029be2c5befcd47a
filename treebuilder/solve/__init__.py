"""The only caller of the kernels: buffers, threads, stopping and tree assembly."""
