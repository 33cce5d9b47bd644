"""Lets a kernel ask for an array's item some time before it reads it, and work on while memory answers."""

from functools import cached_property
from typing import Any


class _Prefetch:
    """`prefetch(array, index)` changes no result, and any index is safe. Uncompiled, it does nothing."""

    def __call__(self, array: Any, index: int) -> None:
        pass

    @cached_property
    def _numba_type_(self) -> Any:
        """Numba asks for this as it compiles a caller, so nothing loads it sooner."""
        from numba.core import cgutils, registry, types
        from numba.extending import intrinsic

        def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
            address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
            hints = map(cgutils.int32_t, (0, 3, 1))  # to read, into every level of the cache, as data
            operands = [address, *hints]
            kind = cgutils.ir.FunctionType(cgutils.ir.VoidType(), [each.type for each in operands])
            builder.call(builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), operands)

        instruction = intrinsic(lambda typing, array, index: (types.void(array, types.intp), emit))
        typing = registry.cpu_target.typing_context
        typing.refresh()
        return typing.resolve_value_type(instruction)


prefetch = _Prefetch()
