from typing import Any


class SimpleNamespace:
    _title = "namespace"

    def __init__(self, **attributes: Any) -> None:
        vars(self).update(attributes)

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return self._title + "(" + ", ".join(f"{name}={value!r}" for name, value in vars(self).items()) + ")"
