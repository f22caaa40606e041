from prelude import show


class Base:
    registry = []

    def __init_subclass__(cls, tag=None):
        Base.registry.append((cls.__name__, tag))

    def __init__(self, size):
        self._size = size

    @property
    def size(self):
        return self._size

    @size.setter
    def size(self, value):
        self._size = max(value, 0)

    @classmethod
    def make(cls):
        return cls(1)

    @staticmethod
    def twice(x):
        return 2 * x

    def who(self):
        return ["Base"]


class Left(Base, tag="l"):
    def who(self):
        return ["Left"] + super().who()


class Right(Base):
    def who(self):
        return ["Right"] + super(Right, self).who()


class Both(Left, Right):
    def __repr__(self):
        return f"Both({self.size})"


both = Both.make()
both.size -= 5
print(both, both.who(), both.twice(2), Base.registry, Both.__mro__, vars(both), isinstance(both, (int, Right)), type(both).__name__, hasattr(both, "x"), isinstance(1, int | None))


class Vector:
    def __init__(self, *items):
        self.items = items

    def __add__(self, other):
        return Vector(*(a + b for a, b in zip(self, other))) if isinstance(other, Vector) else NotImplemented

    def __rmul__(self, k):
        return Vector(*[k * x for x in self])

    def __getitem__(self, i):
        return self.items[i]

    def __len__(self):
        return len(self.items)

    def __eq__(self, other):
        return self.items == other.items

    def __lt__(self, other):
        return len(self) < len(other)

    def __call__(self, i):
        return self[i]

    def __getattr__(self, name):
        if name == "x":
            return self[0]
        raise AttributeError(name)

    def __str__(self):
        return "<%s>" % (self.items,)

    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        print("exit", kind, error)
        return True


v = 2 * (Vector(1, 2) + Vector(3, 4))
with v as w, Vector():
    print(w, v.x, v(1), 8 in v, bool(Vector()), v != v, v > Vector(), getattr(v, "y", None), v.__len__())
    raise OSError(5, "gone", "f")


class Config(dict):
    def __init__(self, **items):
        super().__init__(**items)
        self.note = "n"

    def __missing__(self, key):
        return key * 2

    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)


class Point(tuple):
    def __new__(cls, x, y):
        return super().__new__(cls, (x, y))


class Failure(ValueError):
    def __init__(self, code):
        super().__init__(f"code {code}")
        self.code = code


class Meta(type):
    def __len__(cls):
        return 3

    def __call__(cls, *args):
        return [super().__call__(*args)]


class Sized(metaclass=Meta):
    n = 2
    squares = [i * i for i in range(n)]


def fail():
    raise Failure(3)


config = Config(a=1)
config["B"] = 2
print(config, config["z"], config.note, {**config}, len(config), Point(1, 2), Point(1, 2)[1], len(Sized), Sized()[0].squares)
show(fail, lambda: v + 1, lambda: hash(v), lambda: Base(), lambda: both.nope, lambda: Base.nope, lambda: Sized(1), lambda: setattr(1, "a", 2))
