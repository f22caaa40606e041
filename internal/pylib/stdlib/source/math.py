import math
import operator
from typing import Any


def prod(iterable: Any, /, *, start: Any = 1) -> Any:
    for factor in iterable:
        start = start * factor
    return start


def gcd(*integers: int) -> int:
    divisor = 0
    for n in map(operator.index, integers):
        while n:
            divisor, n = n, divisor % n
    return abs(divisor)


def lcm(*integers: int) -> int:
    multiple = 1
    for n in map(operator.index, integers):
        multiple = abs(multiple * n) // (gcd(multiple, n) or 1)
    return multiple


def factorial(n: int, /) -> int:
    if n < 0:
        raise ValueError("factorial() not defined for negative values")
    return prod(range(2, n + 1))


def perm(n: int, k: int | None = None, /) -> int:
    if n < 0:
        raise ValueError("n must be a non-negative integer")
    return prod(range(n, 0 if k is None else n - k, -1))


def comb(n: int, k: int, /) -> int:
    return perm(n, k) // factorial(k)


def isqrt(n: int, /) -> int:
    root = operator.index(n)
    if root < 0:
        raise ValueError("isqrt() argument must be nonnegative")
    while root * root > n:
        root = (root + n // root) // 2
    return root


def isclose(a: float, b: float, *, rel_tol: float = 1e-09, abs_tol: float = 0.0) -> bool:
    a, b = float(a), float(b)
    return a == b or math.isfinite(a - b) and abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol)


def dist(p: Any, q: Any, /) -> float:
    return math.hypot(*[x - y for x, y in zip(p, q, strict=True)])
