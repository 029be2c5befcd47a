"""A small program of its own shows what a mistake in a kernel does."""

import ctypes

import pytest

import treebuilder
from treebuilder.native.builds import Build
from treebuilder.native.loader import load

PROGRAM = """
from treebuilder.native.addresses import Longs
from treebuilder.native.jit import export

print("a stray line")

@export
def item(address: int, index: int) -> int:
    print("index", index)
    assert index != 1, "not that one"
    return Longs(address, 3)[index]
"""


@pytest.fixture
def compile_program(write, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))

    def run(name, source):
        write(source, f"{name}.py")
        return load(Build(name, checked=True))

    return run


def test_the_checked_build_prints_asserts_and_checks_indices(compile_program, capfd):
    items = (ctypes.c_int64 * 3)(10, 11, 12)
    call, address = compile_program("sound", PROGRAM).call, ctypes.addressof(items)
    assert call("item", address, 2) == 12
    assert "index 2" in capfd.readouterr().out
    with pytest.raises(AssertionError, match="not that one"):
        call("item", address, 1)
    with pytest.raises(IndexError):
        call("item", address, 3)
    with pytest.raises(TypeError, match="No kernel is exported as itme"):
        call("itme", address, 0)


def test_a_compile_error_is_shown_whole(compile_program):
    with pytest.raises(treebuilder.TreebuilderError, match=r"(?s)broken\.py.*missing"):
        compile_program("broken", PROGRAM.replace("[index]", "[missing]"))
