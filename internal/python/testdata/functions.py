from prelude import show


def f(a, b=2, /, c=3, *rest, d, e=5, **more):
    "Doc."
    return a, b, c, rest, d, e, more


def g(a, b, c):
    print(late)
    late = 1


def endless():
    endless()


show(lambda: f(1, d=4), lambda: f(*range(5), **{"d": 0, "a": 1}), lambda: f(), lambda: f(1), lambda: g(), lambda: g(1), lambda: g(1, 2, 3, 4), lambda: g(1, a=2),
     lambda: g(z=1), lambda: g(1, 2, 3), lambda: undefined, lambda: (1)(), endless, lambda: (f.__name__, f.__doc__))


def counter():
    count = 0

    def step():
        nonlocal count
        global total
        total = count = count + 1
        return count

    return step


step = counter()
print(step(), step(), total, [fn() for fn in [lambda: i for i in range(2)]], 1 < 2 < 2, 0 or [] or "x", 1 and 0, "a" if [] else "b")


def echo():
    try:
        got = yield 1
        while got:
            got = yield got * 2
        return "done"
    finally:
        print("cleanup")


def outer():
    print((yield from echo()))
    yield from "ab"


gen = outer()
print(next(gen), gen.send(4), next(gen), list(gen), next(gen, "end"))
gen = echo()
next(gen)
gen.close()


def flow():
    for i in range(5):
        try:
            if i == 1:
                continue
            if i == 3:
                break
            if i == 2:
                raise KeyError(i)
        except (ValueError, LookupError) as error:
            print("caught", repr(error), error.args)
        else:
            print("fine", i)
        finally:
            print("finally", i)
    else:
        print("unreached")
    while False:
        pass
    else:
        try:
            return 1
        finally:
            print("last")


print(flow())
try:
    try:
        assert 1 > 2, "no"
    except AssertionError as error:
        raise ValueError("outer", 2) from error
except Exception as error:
    print(error, repr(error.__cause__))


def describe(value):
    match value:
        case 0 | None:
            return "nothing"
        case [first, *rest] if rest:
            return first, rest
        case {"kind": str(kind), **rest}:
            return kind, rest
        case int() | float() as number:
            return -number
        case _:
            return "other"


print([describe(v) for v in (None, (1, 2), [1], {"kind": "a", "n": 1}, 2.5, "ab")])
