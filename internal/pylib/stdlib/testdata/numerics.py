import math
import random

from prelude import show

print(math.floor(-2.5), math.ceil(7 / 2), math.log(8, 2), math.log10(1000), math.log2(1024), math.sqrt(2), math.hypot(3, 4), math.fsum([0.1] * 10), math.radians(180), math.pow(10, -5))
print(math.prod([2, 3]), math.gcd(12, -18), math.lcm(4, 6), math.factorial(22), math.comb(5, 2), math.comb(2, 5), math.isqrt(99), math.isclose(1, 1 + 1e-10), math.exp(-math.inf))
show(lambda: math.sqrt(-1), lambda: math.log(0), lambda: math.exp(1000), lambda: math.sin("a"), lambda: math.floor(math.inf))
for seed in (0, -7, 2**70, "text", 1.5):
    random.seed(seed)
    deck = list(range(10))
    random.shuffle(deck)
    print(random.random(), random.randint(1, 6), random.randrange(0, 10**12, 7), random.choice("abc"), random.uniform(-1, 1), deck, random.getrandbits(40))
    print(random.sample(deck, 6), random.sample(range(1000), 3), random.choices("ab", k=4), random.choices("abc", [1, 0, 3], k=4))
    print([round(x, 12) for x in (random.gauss(0, 1), random.gauss(1, 2), random.normalvariate(0, 1), random.expovariate(2), random.Random(seed).random())])
show(lambda: random.randint(2, 1), lambda: random.choice([]), lambda: random.sample({1}, 1), lambda: random.sample([1], 2))
