import re

from prelude import show

m = re.search(r"(?P<word>\w+)_(\d+)(x)?", "a é_clip_12.wav")
print(m, m.groups(), m["word"], m.span(2), m.groupdict(), m.group(1, 2), m.expand(r"\2-\g<word>"))
for pattern, text in [
    (r"\b\w+\b", "naïve café, x1"), (r"a*", "baac"), (r"(a|ab)(c|bcd)", "abcd"), (r"<.+?>", "<a><b>"), (r"(?<=\$)\d+(?!\d|%)", "$12 $34% 5"),
    (r"(\w)\1", "aabcc"), (r"(?i)[^a-c\d]+", "AbXy1z"), (r"(?m)^\w$", "a\nb\n"), (r"x$", "x\n"), (r"(a*)*b", "aab"), (r"\d{2,3}", "1234567"),
    (r"[]\-a-]|x{,1}y{", "]-ay{"), (r"(?x) a \s # note" "\n b", "a b"), (r"(?>a+)a|b++", "aabb"), (r"(?s:.)\.", "\n."), (r"|a", "a"), (r"(?a)\w+", "éa"),
]:
    print(re.findall(pattern, text), re.sub(pattern, "-", text), re.split(pattern, text))
print(re.sub(r"([?.!])", r" \1\n", "a?b.", count=1), re.subn("a", lambda m: m[0].upper(), "aba"), re.findall(rb"\xff.", b"a\xff\x80"), re.escape("a.b c"))
print(re.compile("b").match("ab", 1), re.fullmatch("a|ab", "ab"), re.match("b", "ab"), [m.start() for m in re.finditer("A", "aba", re.I)], re.compile("a"))
show(*[lambda pattern=pattern: re.compile(pattern) for pattern in ("(a", "a)", "*", "[a", r"\q", "[z-a]", "(?<=a*)")], lambda: re.match("a", b"a"), lambda: re.match("a", 1), lambda: m.group(9))
