from prelude import show

a = list(range(10))
a[2:4] = "xyz"
del a[::4]
a += (1, 2)
a.insert(-1, None)
print(a, a.pop(), a.pop(0), a.index(1), a[::-3], a[100:], [0] * 3, (1,) * 2, (), [1, 2] < [1, 3], (1, [2]) == (1, [2]))
a.append(a)
print(a, sorted("bAc", key=str.lower, reverse=True), sorted([(1, "b"), (0, "z"), (1, "a")], key=lambda p: p[0], reverse=True))
first, *middle, (x, y) = 1, 2, 3, "ab"
print(first, middle, x, y, [*middle, *"ab"], {**{1: 2}, 3: 4}, range(10)[2:8:2], 4 in range(0, 10, 2), list(reversed(range(3))), slice(None, 5).indices(3))

d = dict([("a", 1)], b=2)
d |= {"c": 3}
d.setdefault("d", []).append(1)
print(d, d.pop("a"), d.get("z", 0), d.keys(), d.items(), list(reversed(d)), d.popitem(), dict.fromkeys("ab"), d.keys() - {"b"}, d == {"c": 3, "b": 2})
big = {i: i * i for i in range(100)}
for i in range(0, 98):
    del big[i]
big.update(zip(range(3), "abc"))
print(big)
print(set([5, 100, 3, 64, 17, 9, 1000, -1]), set(range(20, 0, -3)), {1, 2} | {3}, {1, 2} & {2}, {1, 2} ^ {2, 3}, {1} < {1, 2}, frozenset([1]), set(), {(1, 2), (0, 1), (3, 1)})
print(min(3, 1, 2), max([], default=7), max("ab", "c", key=len), sum([[1], [2]], []), any(x > 1 for x in [1, 2]), all([]), list(zip("ab", range(5))))
print(list(enumerate("ab", 1)), list(map(pow, [2, 3], [2, 2])), list(filter(None, [0, 1])), [(i, j) for i in range(3) for j in range(i) if i + j > 1], [y := 5, y + 1])


def unpack(value):
    a, b = value


def grow():
    for key in d:
        d[key * 2] = 1


show(lambda: [][0], lambda: (1,)["a"], lambda: {}["k"], lambda: {[]: 1}, lambda: len(1), lambda: None[0], lambda: iter(1), lambda: [].pop(), lambda: [1].index(2),
     lambda: unpack([1]), lambda: unpack("abc"), lambda: unpack(1), grow, lambda: max([]), lambda: list(zip("a", "bc", strict=True)), lambda: next([]), lambda: sorted([1, "a"]))
