import operator
from typing import Any

_END: Any = object()


def count(start: Any = 0, step: Any = 1) -> Any:
    while True:
        yield start
        start = start + step


def repeat(object: Any, times: int | None = None) -> Any:
    return (object for _ in (count() if times is None else range(times)))


def cycle(iterable: Any, /) -> Any:
    seen = []
    for item in iterable:
        seen.append(item)
        yield item
    while seen:
        yield from seen


class chain:
    def __new__(cls, *iterables: Any) -> Any:
        return cls.from_iterable(iterables)

    @staticmethod
    def from_iterable(iterables: Any, /) -> Any:
        return (item for iterable in iterables for item in iterable)


def islice(iterable: Any, /, *bounds: Any) -> Any:
    part = slice(*bounds)
    if any(bound is not None and bound < 0 for bound in bounds):
        raise ValueError("Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.")
    start, step = part.start or 0, part.step or 1
    positions = count() if part.stop is None else range(part.stop)
    return (item for i, item in zip(positions, iterable) if i >= start and (i - start) % step == 0)


def accumulate(iterable: Any, func: Any = None, *, initial: Any = None) -> Any:
    total = _END
    for item in iterable if initial is None else chain([initial], iterable):
        total = item if total is _END else (func or operator.add)(total, item)
        yield total


def compress(data: Any, selectors: Any) -> Any:
    return (item for item, selected in zip(data, selectors) if selected)


def filterfalse(function: Any, iterable: Any, /) -> Any:
    return (item for item in iterable if not (function or bool)(item))


def starmap(function: Any, iterable: Any, /) -> Any:
    return (function(*args) for args in iterable)


def takewhile(predicate: Any, iterable: Any, /) -> Any:
    for item in iterable:
        if not predicate(item):
            break
        yield item


def dropwhile(predicate: Any, iterable: Any, /) -> Any:
    dropping = True
    for item in iterable:
        dropping = dropping and predicate(item)
        if not dropping:
            yield item


def pairwise(iterable: Any, /) -> Any:
    items = iter(iterable)
    previous = next(items, None)
    for item in items:
        yield previous, item
        previous = item


def batched(iterable: Any, n: int) -> Any:
    items = iter(iterable)
    return iter(lambda: tuple(islice(items, n)), ())


def tee(iterable: Any, n: int = 2, /) -> Any:
    items, seen = iter(iterable), []

    def replay() -> Any:
        for i in count():
            seen.extend(islice(items, int(i == len(seen))))
            if i == len(seen):
                break
            yield seen[i]

    return tuple(replay() for _ in range(n))


def zip_longest(*iterables: Any, fillvalue: Any = None) -> Any:
    sources = [iter(iterable) for iterable in iterables]
    while True:
        row = [next(source, _END) for source in sources]
        if all(item is _END for item in row):
            break
        yield tuple(fillvalue if item is _END else item for item in row)


def groupby(iterable: Any, key: Any = None) -> Any:
    pairs = ((item if key is None else key(item), item) for item in iterable)
    ahead, turn = next(pairs, None), 0

    def members(label: Any, own_turn: int) -> Any:
        nonlocal ahead
        while turn == own_turn and ahead is not None and ahead[0] == label:
            item, ahead = ahead[1], next(pairs, None)
            yield item

    while ahead is not None:
        label = ahead[0]
        group = members(label, turn)
        yield label, group
        for _ in group:
            pass
        turn += 1


def _selections(pools: Any, following: Any) -> Any:
    """Yields an item of each pool, at the positions that following(those chosen so far) allows."""

    def longer(chosen: Any) -> Any:
        return ((*some, i) for some in chosen for i in following(some))

    chosen: Any = [()]
    for _ in pools:
        chosen = longer(chosen)
    return (tuple([pool[i] for pool, i in zip(pools, some)]) for some in chosen)


def product(*iterables: Any, repeat: int = 1) -> Any:
    pools = [tuple(iterable) for iterable in iterables] * repeat
    return _selections(pools, lambda some: range(len(pools[len(some)])))


def permutations(iterable: Any, r: int | None = None) -> Any:
    pool = tuple(iterable)
    return _selections([pool] * (len(pool) if r is None else r), lambda some: [i for i in range(len(pool)) if i not in some])


def combinations(iterable: Any, r: int) -> Any:
    pool = tuple(iterable)
    return _selections([pool] * r, lambda some: range(some[-1] + 1 if some else 0, len(pool) - r + len(some) + 1))


def combinations_with_replacement(iterable: Any, r: int) -> Any:
    pool = tuple(iterable)
    return _selections([pool] * r, lambda some: range(some[-1] if some else 0, len(pool)))
