"""Teach Numba the pointers and records of `addresses`.

Numba passes an array as seven words and counts references to it. A bare address
is one word, which makes the recursion both quicker and quicker to compile.
"""

import functools
import operator
from itertools import accumulate
from typing import Any, get_args, get_type_hints

from llvmlite import ir
from numba import types
from numba.core.typing import templates
from numba.extending import (
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
)

from treebuilder.native import checks
from treebuilder.native.addresses import Bytes, Codes, Ints, Longs, Pointer, Record, Records
from treebuilder.native.builds import build_in_progress

BUILD = build_in_progress()
CODE_BITS = BUILD.code_bits
CODE_BYTES = CODE_BITS // 8
LONG = ir.IntType(64)
BYTE = ir.IntType(8)
ADDRESS = BYTE.as_pointer()
BOUNDED = ir.LiteralStructType([ADDRESS, LONG, LONG])  # an address, its first byte and its end
ITEM_BITS: dict[type, int] = {Bytes: 8, Codes: CODE_BITS, Ints: 32, Longs: 64}


class Address(types.Type):
    def __init__(self, declared: type) -> None:
        self.declared = declared
        super().__init__(declared.__name__)


class PointerType(Address):
    @property
    def record(self) -> type | None:
        """The type of each item, in a run of records."""
        bases = getattr(self.declared, "__orig_bases__", ())
        return get_args(bases[0])[0] if bases else None

    @property
    def item_bytes(self) -> int:
        return size_of(self.record) if self.record else ITEM_BITS[self.declared] // 8

    @property
    def is_signed(self) -> bool:
        return self.declared not in (Bytes, Codes)

    @property
    def item(self) -> Any:
        if self.record:
            return ir.ArrayType(BYTE, self.item_bytes)
        return ir.IntType(8 * self.item_bytes)


class RecordType(Address):
    pass


@register_model(PointerType)
@register_model(RecordType)
class AddressModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Address) -> None:
        is_bounded = BUILD.checked and isinstance(numba_type, PointerType)
        super().__init__(manager, numba_type, BOUNDED if is_bounded else ADDRESS)


def _is_pointer(declared: type) -> bool:
    return issubclass(declared, Pointer | Records)


def numba_type(declared: type) -> Any:
    """Return the Numba type that an annotation stands for."""
    if _is_pointer(declared):
        return PointerType(declared)
    if issubclass(declared, Record):
        return RecordType(declared)
    return {int: types.int64, bool: types.boolean, type(None): types.void}[declared]


_fields = functools.cache(get_type_hints)


@functools.cache
def _offsets(record: type) -> dict[str | None, int]:
    """Return where each field starts, in words, and under None where the record ends."""
    fields = _fields(record)
    words = (3 if BUILD.checked and _is_pointer(kind) else 1 for kind in fields.values())
    return dict(zip([*fields, None], accumulate(words, initial=0), strict=True))


def size_of(record: type) -> int:
    return 8 * _offsets(record)[None]


def _slot(builder: Any, address: Any, item: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(address, item.as_pointer()), [index], inbounds=True)


def _moved(builder: Any, kind: PointerType, pointer: Any, count: Any) -> Any:
    address = builder.extract_value(pointer, 0) if BUILD.checked else pointer
    moved = builder.bitcast(_slot(builder, address, kind.item, count), ADDRESS)
    return builder.insert_value(pointer, moved, 0) if BUILD.checked else moved


def accessed(context: Any, builder: Any, kind: PointerType, pointer: Any, items: int) -> Any:
    """Return the address at which this many items are about to be read or written."""
    if not BUILD.checked:
        return pointer
    if items:
        checks.check_bounds(context, builder, pointer, items * kind.item_bytes, kind.name)
    return builder.extract_value(pointer, 0)


def _item(context: Any, builder: Any, kind: PointerType, pointer: Any, index: Any) -> Any:
    address = accessed(context, builder, kind, _moved(builder, kind, pointer, index), 1)
    return builder.bitcast(address, kind.item.as_pointer())


def define_casts() -> None:
    """Make each type that has been declared so far callable in a kernel."""
    declarations: list[type] = [*Pointer.__subclasses__(), *Record.__subclasses__()]
    declarations += Records.__subclasses__()
    for declared in declarations:
        _define_cast(declared)


@functools.cache
def _define_cast(declared: type) -> None:
    kind, is_pointer = numba_type(declared), _is_pointer(declared)

    @type_callable(declared)
    def typing(context: Any) -> Any:
        return (lambda address, count: kind) if is_pointer else (lambda address: kind)

    @lower_builtin(declared, types.VarArg(types.Integer))
    def lowering(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = builder.inttoptr(args[0], ADDRESS)
        if not (is_pointer and BUILD.checked):
            return address
        end = builder.add(args[0], builder.mul(args[1], LONG(kind.item_bytes)))
        bounded = builder.insert_value(BOUNDED(None), address, 0)
        return builder.insert_value(builder.insert_value(bounded, args[0], 1), end, 2)


@templates.infer_global(operator.getitem)
class _TypeRead(templates.AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        if isinstance(args[0], PointerType):
            result = numba_type(args[0].record or int)
            return result(args[0], types.int64)
        return None


@templates.infer_global(operator.setitem)
class _TypeWrite(templates.AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        if isinstance(args[0], PointerType):
            return types.void(args[0], types.int64, types.int64)
        return None


@templates.infer_global(operator.add)
class _TypeOffset(templates.AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        return args[0](args[0], types.int64) if isinstance(args[0], PointerType) else None


@templates.infer_getattr
class _TypeField(templates.AttributeTemplate):
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        fields = _fields(record.declared)
        return numba_type(fields[name]) if name in fields else None


@lower_builtin(operator.getitem, PointerType, types.Integer)
def _read(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    slot = _item(context, builder, kind, *args)
    if kind.record:
        return builder.bitcast(slot, ADDRESS)
    checks.check_set(context, builder, slot, kind.item.width, f"an item of {kind.name}")
    widen = builder.sext if kind.is_signed else builder.zext
    return widen(builder.load(slot), LONG)


@lower_builtin(operator.setitem, PointerType, types.Integer, types.Integer)
def _write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind, (pointer, index, value) = signature.args[0], args
    item = checks.narrowed(context, builder, value, kind.item, signed=kind.is_signed)
    builder.store(item, _item(context, builder, kind, pointer, index))
    return context.get_dummy_value()


@lower_builtin(operator.add, PointerType, types.Integer)
def _offset(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _moved(builder, signature.args[0], *args)


def _field(context: Any, builder: Any, record: RecordType, address: Any, name: str) -> Any:
    kind = numba_type(_fields(record.declared)[name])
    slot = _slot(builder, address, LONG, LONG(_offsets(record.declared)[name]))
    return kind, builder.bitcast(slot, context.get_value_type(kind).as_pointer())


@lower_getattr_generic(RecordType)
def _read_field(context: Any, builder: Any, record: RecordType, address: Any, name: str) -> Any:
    slot = _field(context, builder, record, address, name)[1]
    checks.check_set(context, builder, slot, 64, f"{record.name}.{name}")
    return builder.load(slot)


@lower_setattr_generic(RecordType)
def _write_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    kind, slot = _field(context, builder, signature.args[0], args[0], name)
    builder.store(context.cast(builder, args[1], signature.args[1], kind), slot)
