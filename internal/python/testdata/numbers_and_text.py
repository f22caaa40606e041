from prelude import show

print(7 // -2, -7 % 3, 7.5 // 2, -7.5 % 2, 2**64, -(2**63) - 1, 2**-2, 10.0**-5, 1 << 70 >> 68, ~5, True + True, True & False)
print(10**20 // 7, -(10**20) % 7, 10**20 / 3, 2**53 + 1 == 2.0**53, 1e16, 1e-5, 0.1 + 0.2, -0.0, 1e400, (1 + 2j) ** 2, 3j, abs(3 + 4j))
print(round(2.5), round(3.5), round(2.675, 2), round(1250, -2), round(1350.0, -2), divmod(-7, 2), pow(3, 100, 7), 9223372036854775807 + 1)
print(int(" -1_0 "), int("ff", 16), int("0b11", 0), int(-2.7), float("1e3"), float("-inf"), hex(-255), bin(5), 0x_ff, 1_0.5e1, (258).to_bytes(2, "little"))
print(int.from_bytes(b"\xff\xfe", "big", signed=True), (2.0).is_integer(), hash(1.5), hash((1, 2)), hash(-1), {1: "a", 1.0: "b", True: "c"})
show(lambda: 1 / 0, lambda: 1 // 0, lambda: 1 % 0, lambda: 1.0 / 0, lambda: int("x"), lambda: float("x"), lambda: int(None), lambda: 1 + "a",
     lambda: "a" + 1, lambda: [1] + (2,), lambda: "a" * 1.5, lambda: -"a", lambda: 1 < "a", lambda: int(float("nan")), lambda: 2 ** None)

print(f"{3.14159:.2f}|{42:>6}|{42:<6}|{42:^7}|{-42:06d}|{1234567:,}|{0.5:.1%}|{255:#x}|{1e-7:g}|{123456789.0:.3}|{'ab':*^6}|{1234.5:012,.1f}")
width, name = 8, "é"
print(f"{name!r:>{width}} {name=} {name!a} {{}} {100.0:.3} {1.0:.3} {12:e} {True} {True:d} {1e6:g} {5:+} {255:_b} {width = :03}" "tail")
print("%s %r %5d %-5d| %05.1f %x %e %% %c %.2s %+d" % ("a", "b", 3, 4, 2.55, 255, 1234.5, 65, "xyz", 3.9), "%(a)s" % {"a": 1}, b"%d %s" % (1, b"x"))
print("{} {:>4} {k[0]} {k[1].real}".format(1, 2, k=[3, 4]), "{1}{0!r}".format("a", "b"), "{:{}}|".format(1, 3))
show(lambda: "%d" % "a", lambda: "%s %s" % (1,), lambda: "%s" % (1, 2), lambda: "{} {}".format(1), lambda: f"{1.5:d}", lambda: f"{[]:3}")

s = "  Héllo, wörld  "
print(s.strip().upper(), s.split(), s.split(","), s.rsplit(None, 1), s.find("w"), s.rfind("l"), s[3], s[::-2], len(s), s.title(), s.count("l", 5))
print("a,b,,c".split(",", 2), "a/b/c".rsplit("/", 1), "a=b=c".partition("="), "a=b=c".rpartition("="), "a\r\nb\nc".splitlines(), "-5".zfill(4), "ab".center(5, "*"))
print("Ab".isupper(), "AB1".isupper(), "12".isdigit(), "".isalpha(), "x.png".endswith((".jpg", ".png")), "abc".replace("", "-"), "hello".translate(str.maketrans("el", "ip", "o")))
print(repr("it's"), repr('a"b\'\n\x00\u200b'), "é".encode(), b"\xff a".split(), b"abc"[1], b"abc"[1:], bytes([1, 2]), b"a" in b"abc", list(b"ab"), b"\x01\xab".hex(), r"\n\"", "\101\x41")
show(lambda: b"\xff".decode(), lambda: b"a\xe2\x82".decode(errors="replace"), lambda: "é".encode("ascii"), lambda: ",".join([1]), lambda: "a"[3], lambda: "a".nope,
     lambda: "a".startswith(b"a"), lambda: b"a".split(","), lambda: 1 in "a", lambda: str(b"a", "utf-8"), lambda: str.lower("A"))
