from typing import Any

import _counting


class OrderedDict(dict):
    def move_to_end(self, key: Any, last: bool = True) -> None:
        value = self.pop(key)
        rest = {} if last else dict(self)
        if rest:
            self.clear()
        self.update({key: value, **rest})

    def popitem(self, last: bool = True) -> Any:
        if last or not self:
            return super().popitem()
        key = next(iter(self))
        return key, self.pop(key)

    def copy(self) -> Any:
        return type(self)(self)

    def __eq__(self, other: Any) -> bool:
        return super().__eq__(other) and (not isinstance(other, OrderedDict) or list(self) == list(other))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({list(self.items()) or ''})"


class defaultdict(dict):
    def __init__(self, default_factory: Any = None, /, *args: Any, **items: Any) -> None:
        super().__init__(*args, **items)
        self.default_factory = default_factory

    def __missing__(self, key: Any) -> Any:
        if self.default_factory is None:
            raise KeyError(key)
        self[key] = value = self.default_factory()
        return value

    def copy(self) -> Any:
        return type(self)(self.default_factory, self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.default_factory!r}, {dict(self)!r})"


def _add_each(counts: Any, keys: Any, amount: int) -> None:
    if type(counts) is Counter and type(keys) in (list, tuple, set, str):
        keys = _counting.add_plain(counts, keys, amount)
    for key in keys:
        counts[key] += amount


class Counter(dict):
    def __init__(self, iterable: Any = None, /, **counts: Any) -> None:
        self.update(iterable, **counts)

    def __missing__(self, key: Any) -> int:
        return 0

    def _add(self, sign: int, *sources: Any) -> None:
        for source in sources:
            if isinstance(source, dict):
                for key, count in source.items():
                    self[key] += sign * count
            elif source is not None:
                _add_each(self, source, sign)

    def update(self, iterable: Any = None, /, **counts: Any) -> None:
        self._add(1, iterable, counts)

    def subtract(self, iterable: Any = None, /, **counts: Any) -> None:
        self._add(-1, iterable, counts)

    def most_common(self, n: int | None = None) -> Any:
        return sorted(self.items(), key=lambda item: item[1], reverse=True)[:n]

    def elements(self) -> Any:
        return (key for key, count in self.items() for _ in range(count))

    def total(self) -> Any:
        return sum(self.values())

    def copy(self) -> Any:
        return type(self)(self)

    def _merged(self, other: Any, combine: Any) -> Any:
        counts = {key: combine(self[key], other[key]) for key in [*self, *other]}
        return Counter({key: count for key, count in counts.items() if count > 0})

    def __add__(self, other: Any) -> Any:
        return self._merged(other, lambda a, b: a + b)

    def __sub__(self, other: Any) -> Any:
        return self._merged(other, lambda a, b: a - b)

    def __or__(self, other: Any) -> Any:
        return self._merged(other, max)

    def __and__(self, other: Any) -> Any:
        return self._merged(other, min)

    __ior__ = __or__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self.most_common()) or ''})"


class deque:
    __lacks__ = "copy count index insert remove reverse"

    def __init__(self, iterable: Any = (), maxlen: int | None = None) -> None:
        self.maxlen = maxlen
        self._items: list[Any] = []
        self.extend(iterable)

    def append(self, item: Any) -> None:
        self._items.append(item)
        if self.maxlen is not None and len(self) > self.maxlen:
            self.popleft()

    def appendleft(self, item: Any) -> None:
        self._items = [item, *self._items][: self.maxlen]

    def extend(self, iterable: Any) -> None:
        for item in list(iterable):
            self.append(item)

    def extendleft(self, iterable: Any) -> None:
        for item in list(iterable):
            self.appendleft(item)

    def _take(self, index: int) -> Any:
        if not self._items:
            raise IndexError("pop from an empty deque")
        return self._items.pop(index)

    def pop(self) -> Any:
        return self._take(-1)

    def popleft(self) -> Any:
        return self._take(0)

    def clear(self) -> None:
        self._items.clear()

    def rotate(self, n: int = 1) -> None:
        cut = -n % max(len(self), 1)
        self._items = self._items[cut:] + self._items[:cut]

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Any:
        return iter(self._items)

    def __getitem__(self, index: int) -> Any:
        return self._items[index]

    def __setitem__(self, index: int, item: Any) -> None:
        self._items[index] = item

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, deque) and self._items == other._items

    def __repr__(self) -> str:
        return f"deque({self._items}{'' if self.maxlen is None else f', maxlen={self.maxlen}'})"
