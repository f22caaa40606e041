from typing import Any

_NOTHING: Any = object()


class partial:
    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        self.func, self.args, self.keywords = func, args, keywords

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self.func(*self.args, *args, **self.keywords | keywords)


def reduce(function: Any, iterable: Any, initial: Any = _NOTHING, /) -> Any:
    items = iter(iterable)
    result = next(items, _NOTHING) if initial is _NOTHING else initial
    if result is _NOTHING:
        raise TypeError("reduce() of empty iterable with no initial value")
    for item in items:
        result = function(result, item)
    return result


def update_wrapper(wrapper: Any, wrapped: Any) -> Any:
    for name in ("__name__", "__qualname__", "__doc__"):
        setattr(wrapper, name, getattr(wrapped, name, getattr(wrapper, name, None)))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(wrapped: Any) -> Any:
    return partial(update_wrapper, wrapped=wrapped)


def lru_cache(maxsize: Any = 128) -> Any:
    if callable(maxsize):
        return lru_cache()(maxsize)

    def decorate(function: Any) -> Any:
        results: dict[Any, Any] = {}

        def cached(*args: Any, **keywords: Any) -> Any:
            key = args, tuple(keywords.items())
            results[key] = result = results.pop(key) if key in results else function(*args, **keywords)
            if maxsize is not None and len(results) > maxsize:
                del results[next(iter(results))]
            return result

        wrapper = update_wrapper(cached, function)
        wrapper.cache_clear = results.clear
        return wrapper

    return decorate


cache = lru_cache(None)


class cached_property:
    def __init__(self, func: Any) -> None:
        self.func = func

    def __get__(self, instance: Any, owner: Any) -> Any:
        if instance is None:
            return self
        vars(instance)[self.func.__name__] = value = self.func(instance)
        return value


def cmp_to_key(mycmp: Any) -> Any:
    class Key:
        def __init__(self, obj: Any) -> None:
            self.obj = obj

        def __lt__(self, other: Any) -> bool:
            return mycmp(self.obj, other.obj) < 0

    return Key
