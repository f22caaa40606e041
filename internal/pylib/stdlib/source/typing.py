import collections
from typing import Any


class Generic:
    def __class_getitem__(cls, _: Any) -> Any:
        return cls


class Protocol(Generic):
    pass


class _NamedTupleMeta(type):
    def __new__(cls, name: str, bases: Any, namespace: Any) -> Any:
        if not bases:
            return super().__new__(cls, name, bases, namespace)
        fields = list(namespace.get("__annotations__", ()))
        made = collections.namedtuple(name, fields, defaults=[namespace[f] for f in fields if f in namespace])
        for key, value in namespace.items():
            if key not in fields:
                setattr(made, key, value)
        return made


class NamedTuple(metaclass=_NamedTupleMeta):
    def __new__(cls, typename: str, fields: Any) -> Any:
        return collections.namedtuple(typename, [name for name, _ in fields])


class TypedDict:
    def __init_subclass__(cls, total: bool = True) -> None:
        pass

    def __new__(cls, *args: Any, **items: Any) -> Any:
        return dict(*args, **items)


def TypeVar(name: str, *constraints: Any, **options: Any) -> Any:
    return object


def NewType(name: str, tp: Any) -> Any:
    return lambda value: value


def cast(typ: Any, val: Any) -> Any:
    return val


def final(f: Any) -> Any:
    return f


overload = final
TYPE_CHECKING = False
