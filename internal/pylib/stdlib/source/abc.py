from typing import Any


def abstractmethod(funcobj: Any) -> Any:
    funcobj.__isabstractmethod__ = True
    return funcobj


class ABCMeta(type):
    __lacks__ = "register"

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        names = {name for base in cls.__mro__ if base.__module__ == cls.__module__ for name in vars(base)}
        missing = sorted(name for name in names if getattr(getattr(cls, name), "__isabstractmethod__", False))
        if missing:
            noun = "methods" if len(missing) > 1 else "method"
            raise TypeError(f"Can't instantiate abstract class {cls.__name__} with abstract {noun} {', '.join(missing)}")
        return super().__call__(*args, **kwargs)


class ABC(metaclass=ABCMeta):
    pass
