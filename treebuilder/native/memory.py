"""Teach Numba the pointers and records of `layout`.

Numba passes an array as seven words and counts references to it. A bare address
is one word, which makes the recursion both quicker and quicker to compile.
"""

import operator
import os
from typing import Any, get_type_hints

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

from treebuilder.kernels import layout

CODE_BITS = int(os.environ.get("TREEBUILDER_CODE_BITS", "8"))
CODE_BYTES = CODE_BITS // 8
LONG = ir.IntType(64)
BYTE = ir.IntType(8)
ITEM_BITS: dict[type, int] = {layout.Codes: CODE_BITS, layout.Ints: 32, layout.Longs: 64}


class Address(types.Type):
    def __init__(self, declared: type) -> None:
        self.declared = declared
        super().__init__(declared.__name__)


class PointerType(Address):
    @property
    def item(self) -> Any:
        return ir.IntType(ITEM_BITS[self.declared])


class RecordType(Address):
    pass


@register_model(PointerType)
@register_model(RecordType)
class AddressModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Address) -> None:
        super().__init__(manager, numba_type, BYTE.as_pointer())


def numba_type(declared: type) -> Any:
    """Return the Numba type that an annotation stands for."""
    if issubclass(declared, layout.Pointer):
        return PointerType(declared)
    if issubclass(declared, layout.Record):
        return RecordType(declared)
    return {int: types.int64, bool: types.boolean, type(None): types.void}[declared]


def size_of(record: type) -> int:
    return 8 * len(layout.fields(record))


def _slot(builder: Any, address: Any, item: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(address, item.as_pointer()), [index], inbounds=True)


def _define_cast(declared: type) -> None:
    @type_callable(declared)
    def typing(context: Any) -> Any:
        return lambda address: numba_type(declared)

    @lower_builtin(declared, types.Integer)
    def lowering(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[0], BYTE.as_pointer())


for _declared in (*layout.Pointer.__subclasses__(), *layout.Record.__subclasses__()):
    _define_cast(_declared)


@templates.infer_global(operator.getitem)
class _TypeRead(templates.AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        if isinstance(args[0], Address):
            result = types.int64 if isinstance(args[0], PointerType) else args[0]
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
        return numba_type(get_type_hints(record.declared)[name])


@lower_builtin(operator.getitem, PointerType, types.Integer)
def _read(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    pointer = signature.args[0]
    widen = builder.zext if pointer.declared is layout.Codes else builder.sext
    return widen(builder.load(_slot(builder, args[0], pointer.item, args[1])), LONG)


@lower_builtin(operator.setitem, PointerType, types.Integer, types.Integer)
def _write(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    item = signature.args[0].item
    builder.store(builder.trunc(args[2], item), _slot(builder, args[0], item, args[1]))
    return context.get_dummy_value()


@lower_builtin(operator.add, PointerType, types.Integer)
def _offset(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.bitcast(_slot(builder, args[0], signature.args[0].item, args[1]), args[0].type)


@lower_builtin(operator.getitem, RecordType, types.Integer)
def _next_record(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    size = LONG(size_of(signature.args[0].declared))
    return _slot(builder, args[0], BYTE, builder.mul(args[1], size))


def _field(context: Any, builder: Any, record: RecordType, address: Any, name: str) -> Any:
    kind = numba_type(get_type_hints(record.declared)[name])
    slot = _slot(builder, address, LONG, LONG(layout.fields(record.declared)[name]))
    return kind, builder.bitcast(slot, context.get_value_type(kind).as_pointer())


@lower_getattr_generic(RecordType)
def _read_field(context: Any, builder: Any, record: RecordType, address: Any, name: str) -> Any:
    return builder.load(_field(context, builder, record, address, name)[1])


@lower_setattr_generic(RecordType)
def _write_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    kind, slot = _field(context, builder, signature.args[0], args[0], name)
    builder.store(context.cast(builder, args[1], signature.args[1], kind), slot)
