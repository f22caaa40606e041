import csv, glob, io, json, os, shutil, struct, tempfile, wave
from os import path
from pathlib import Path

from prelude import show

print(path.join("a", "b/", "c"), path.join("a", "/b"), path.split("/a//b"), path.splitext("x/.a.tar.gz"), path.splitext(".rc"), path.dirname("a"),
      path.basename(b"a/b"), path.normpath("a/./b/../c/"), path.relpath("/a/b", "/a/c/d"))
p = Path("/data//x/./clip.tar.gz")
print(p, p.parts, p.stem, p.suffixes, p.parent.name, p.parents[1], p.with_suffix(".zip"), p.relative_to("/data"), "a" / Path("b"), [Path()], p.match("x/*.gz"), f"{p}")
show(lambda: path.join("a", 1), lambda: path.join("a", b"b"), lambda: Path("a") / 1, lambda: open("/tmp/not/there"), lambda: os.listdir("/tmp/not"))

with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    os.makedirs("d/e")
    Path("d/e/a.txt").write_text("é\r\ntwo\n")
    shutil.copy("d/e/a.txt", "d")
    Path("d/.hidden.txt").touch()
    with open("d/a.txt", "a") as f:
        print("three", 3, file=f)
    with open("d/a.txt") as f:
        print(repr(f.read(1)), repr(f.readline()), list(f), open("d/a.txt", "rb").read(4), open("d/a.txt", newline="").readlines())
    print(sorted(glob.glob("d/**/*.txt", recursive=True)), sorted(glob.glob("./d/*")), sorted(Path("d").rglob("*.txt")), glob.glob("d/*/"), path.getsize("d/a.txt"))
    print([(top, dirs, sorted(names)) for top, dirs, names in os.walk("d")], path.isdir("d"), Path("d/z").exists())
    show(f.read, lambda: open("d"), lambda: os.mkdir("d"), lambda: os.rmdir("d"), lambda: open("d/a.txt").write("x"), lambda: open("x", "wb").write("x"))

    with open("t.csv", "w", newline="") as f:
        writer = csv.DictWriter(f, ["a", "b"])
        writer.writeheader()
        writer.writerows([{"a": 'x,"y"\nz', "b": 1.5}, {"b": None}])
    print(repr(Path("t.csv").read_bytes()), list(csv.DictReader(open("t.csv", newline=""))), list(csv.reader(["a; 'b;c';", ""], delimiter=";", quotechar="'", skipinitialspace=True)))

    with wave.open("s.wav", "wb") as w:
        w.setparams((2, 2, 8000, 0, "NONE", ""))
        w.writeframes(struct.pack("<4h", 1, -2, 3, -4))
    with wave.open("s.wav") as w:
        print(w.getparams(), struct.unpack("<2h", w.readframes(1)), w.tell(), Path("s.wav").read_bytes())
    os.chdir("/")

buffer = io.BytesIO(b"abc")
buffer.seek(1)
buffer.write(b"XYZ")
print(buffer.getvalue(), buffer.tell(), io.StringIO("a\nb").readlines(), struct.calcsize("bi"), struct.unpack(">Qf?", struct.pack(">Qf?", 2**64 - 1, 0.1, 5)))
data = json.loads('{"a": [1, -2.5e1, null, true, 12345678901234567890], "\\u00e9\\ud83d\\ude00": {"n": NaN}, "e": {}}')
print(data, json.dumps(data), json.dumps({2: (1,), 1: []}, indent=1, sort_keys=True), json.dumps(["é\n", {3}], ensure_ascii=False, default=list, separators=(",", ":")))
show(*[lambda text=text: json.loads(text) for text in ("", "[1,]", '{"a" 1}', "{\n a}", "1 2", '"a', "[1 2]")], lambda: json.dumps(b""))
