import copy
import operator
from typing import Any

MISSING: Any = object()


class FrozenInstanceError(AttributeError):
    pass


class Field:
    def __init__(self, *, default: Any = MISSING, default_factory: Any = MISSING, init: bool = True, repr: bool = True,
                 compare: bool = True, metadata: Any = None, kw_only: Any = MISSING) -> None:
        self.name = ""
        self.default, self.default_factory, self.metadata = default, default_factory, metadata or {}
        self.init, self.repr, self.compare, self.kw_only = init, repr, compare, kw_only


field = Field


def _collect(cls: Any, kw_only: bool) -> dict[str, Field]:
    found: dict[str, Field] = {}
    for base in reversed(cls.__mro__[1:]):
        found.update(getattr(base, "__dataclass_fields__", {}))
    for name, annotation in vars(cls).get("__annotations__", {}).items():
        if "ClassVar" in annotation:
            continue
        declared = getattr(cls, name, MISSING)
        if isinstance(declared, (list, dict, set)):
            raise ValueError(f"mutable default {type(declared)} for field {name} is not allowed: use default_factory")
        f = declared if isinstance(declared, Field) else Field(default=declared)
        if f is declared and f.default is MISSING:
            delattr(cls, name)
        elif f is declared:
            setattr(cls, name, f.default)
        f.name = name
        if f.kw_only is MISSING:
            f.kw_only = kw_only
        found[name] = f
    return found


def _initialise(self: Any, /, *args: Any, **given: Any) -> None:
    title, positional = type(self).__name__ + ".__init__()", self.__match_args__
    if len(args) > len(positional):
        raise TypeError(f"{title} takes {len(positional) + 1} positional arguments but {len(args) + 1} were given")
    for name, value in zip(positional, args):
        if name in given:
            raise TypeError(f"{title} got multiple values for argument '{name}'")
        given[name] = value
    for f in fields(self):
        if f.init and f.name in given:
            vars(self)[f.name] = given.pop(f.name)
        elif f.default_factory is not MISSING:
            vars(self)[f.name] = f.default_factory()
        elif f.default is not MISSING:
            vars(self)[f.name] = f.default
        elif f.init:
            raise TypeError(f"{title} missing 1 required positional argument: '{f.name}'")
    for name in given:
        raise TypeError(f"{title} got an unexpected keyword argument '{name}'")
    if hasattr(self, "__post_init__"):
        self.__post_init__()


def _describe(self: Any) -> str:
    return type(self).__name__ + "(" + ", ".join(f"{f.name}={getattr(self, f.name)!r}" for f in fields(self) if f.repr) + ")"


def _key(self: Any) -> Any:
    return tuple([getattr(self, f.name) for f in fields(self) if f.compare])


def _comparison(compare: Any) -> Any:
    return lambda self, other: compare(_key(self), _key(other)) if type(other) is type(self) else NotImplemented


def _refuse(self: Any, name: str, value: Any) -> None:
    raise FrozenInstanceError(f"cannot assign to field '{name}'")


def dataclass(cls: Any = None, /, *, init: bool = True, repr: bool = True, eq: bool = True, order: bool = False,
              unsafe_hash: bool = False, frozen: bool = False, kw_only: bool = False, slots: bool = False) -> Any:
    def decorate(cls: Any) -> Any:
        cls.__dataclass_fields__ = _collect(cls, kw_only)
        cls.__match_args__ = tuple(f.name for f in fields(cls) if f.init and not f.kw_only)
        hashed = (lambda self: hash(_key(self))) if frozen or unsafe_hash else None
        methods = [(init, "init", _initialise), (repr, "repr", _describe), (frozen, "setattr", _refuse),
                   (eq, "eq", _comparison(operator.eq)), (eq, "hash", hashed)]
        methods += [(order, name, _comparison(getattr(operator, name))) for name in ("lt", "le", "gt", "ge")]
        for wanted, name, method in methods:
            if wanted:
                vars(cls).setdefault(f"__{name}__", method)
        return cls

    return decorate if cls is None else decorate(cls)


def fields(class_or_instance: Any) -> tuple[Field, ...]:
    return tuple(class_or_instance.__dataclass_fields__.values())


def is_dataclass(obj: Any) -> bool:
    return hasattr(obj, "__dataclass_fields__")


def _plain(value: Any, build: Any) -> Any:
    if is_dataclass(value):
        return build([(f.name, _plain(getattr(value, f.name), build)) for f in fields(value)])
    if type(value) in (list, tuple):
        return type(value)(_plain(item, build) for item in value)
    if type(value) is dict:
        return {key: _plain(item, build) for key, item in value.items()}
    return copy.deepcopy(value)


def asdict(obj: Any, *, dict_factory: Any = dict) -> Any:
    return _plain(obj, dict_factory)


def astuple(obj: Any) -> Any:
    return _plain(obj, lambda pairs: tuple(value for _, value in pairs))


def replace(obj: Any, /, **changes: Any) -> Any:
    return type(obj)(**{f.name: getattr(obj, f.name) for f in fields(obj) if f.init} | changes)
