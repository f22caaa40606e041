package tables_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container"
	"github.com/tensorloupe/tensorloupe/internal/data/extract"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/data/query"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/format/parquet/parquettest"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

func open(t *testing.T, name, content string) *catalog.Dataset {
	t.Helper()
	d, err := container.Open(fstest.MapFS{name: {Data: []byte(content)}}, name)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// written returns the records that a filter keeps, in a format.
func written(t *testing.T, d *catalog.Dataset, format extract.Format, where string) string {
	t.Helper()
	q, err := query.Compile(selection.Query{Where: where})
	if err != nil {
		t.Fatal(err)
	}
	read := func(ctx context.Context, visit func(*flat.Record) error) error {
		return flat.Read(d).Each(ctx, nil, visit)
	}
	var out bytes.Buffer
	if err := extract.Records(t.Context(), &out, format, q, catalog.All, query.Source{Read: read, Pick: d.Pick}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func lines(t *testing.T, d *catalog.Dataset, where string) string {
	t.Helper()
	return strings.NewReplacer(`"`, "", "\n", "").Replace(written(t, d, extract.JSONLines, where))
}

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write([]byte(text))
	_ = w.Close()
	return out.String()
}

func TestUntidyFilesGiveTheCleanResult(t *testing.T) {
	t.Parallel()
	const clean = "name,price\ntea,1.5\ncake,1234.25\nair,NA\n"
	for name, content := range map[string]string{
		"clean.csv":   clean,
		"GZIP.CSV.GZ": gzipped("\ufeff" + clean),
		"utf16.csv":   "\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"mac.csv":     strings.ReplaceAll(clean, "\n", "\r"),
		"tabs.csv":    strings.ReplaceAll(clean, ",", "\t"),
		"german.csv":  "Prices;\r\n;\r\nname;price\r\ntea;1,5\r\n;\r\ncake;1.234,25\r\nair;\r\n",
		"quoted.csv":  "# Prices\n\n\"name\", \"price\",\ntea, 1.5,\n\"cake\", \"1,234.25\",\nair,,",
		"lines.json":  "{\"name\": \"tea\", \"price\": 1.5}\r\n\n{\"price\": 1234.25, \"name\": \"c\\u0061ke\"}\n{\"name\": \"air\", \"price\": null}",
	} {
		d := open(t, name, content)
		if got := lines(t, d, ""); got != "{name:tea,price:1.5}{name:cake,price:1234.25}{name:air,price:null}" || len(d.Progress().Problems) > 0 {
			t.Errorf("%s: %s, %v", name, got, d.Progress().Problems)
		}
	}
}

func TestRowsAndWhatIsSaidOfThem(t *testing.T) {
	t.Parallel()
	late := "n\n" + strings.Repeat("1000000\n", 140_000) + "2.5\nmany\n"
	cut := gzipped("a\n1\n2\n3")
	for _, c := range []struct{ name, content, where, want, said string }{
		{"a.csv", "x\n0.1\n0.10000000001\n", "x > 0.1", "{x:0.10000000001}", ""},
		{"a.csv", "x\n18446744073709551615\n18446744073709551614\n", "x == 18446744073709551615", "{x:18446744073709551615}", ""},
		{"a.csv", "x,y\n9007199254740993,True\n,false\n", "y", "{x:9007199254740993,y:true}", ""},
		{"a.csv", late, "index >= 140000", "{n:2.5}{n:many}", ""},
		{"a.csv", "x\n\"[1, 2]\"\n[]\n", "sum(values(x)) == 3", "{x:[1,2]}", ""},
		{"a.csv", "1.5,a\n2.5,b\n", "", "{column_1:1.5,column_2:a}{column_1:2.5,column_2:b}", "Line 1 looks like"},
		{"a.csv", "a;b\nx;1,234\n", "", "{a:x,b:1,234}", "1,234 may have a decimal mark"},
		{"a.csv", "a,b\n\"x\ny\",1\n1,2,3\nz,4\n", "", `{a:x\ny,b:1}{a:z,b:4}`, "line 4 has 3 cells for 2 columns"},
		{"a.csv", "a,b\nx,1\ny\nz,2\n", "", "{a:x,b:1}{a:y}{a:z,b:2}", "The first is on line 3"},
		{"a.csv", "a,b\nx,1\n\"y,2\nz,3\n", "", "{a:x,b:1}{a:z,b:3}", "line 3 has a quote that is never closed"},
		{"a.csv", "a,b\ncaf\xe9,1\nz,3\n", "", "{a:z,b:3}", "line 2 is not UTF-8"},
		{"a.tsv", "a\tb\n\"x\t1\ny\t2\n", "", `{a:\x,b:1}{a:y,b:2}`, ""},
		{"a.csv.gz", cut[:len(cut)-8], "", "{a:1}{a:2}", "line 4 and what follows cannot be read"},
		{"a.jsonl", `{"o": [{"b": [1, 2]}, {}]}` + "\n{oops\n" + `{"o": []}`, "", "{o/b:[[1,2],null]}{o/b:[]}", "line 2 is not JSON"},
	} {
		d := open(t, c.name, c.content)
		got := lines(t, d, c.where)
		said := fmt.Sprint(d.Progress().Problems, d.AsTable().Table().Notes)
		if got != c.want || !strings.Contains(said, c.said) || c.said == "" && said != "[] []" {
			t.Errorf("%.60q: got %s, and %s", c.content, got, said)
		}
	}
}

func TestRowsBecomeOrdinaryExamples(t *testing.T) {
	t.Parallel()
	d := open(t, "a.jsonl", `{"n": 3, "x": 0.5, "ok": true, "s": "é", "none": null, "m": [[1], [2, 3]]}`)
	raw, err := tfrecord.NewReader(strings.NewReader(written(t, d, extract.TFRecord, ""))).Next()
	want := tfrecord.Example{
		"n": tfrecord.Int64s(3), "x": tfrecord.Floats(0.5), "ok": tfrecord.Int64s(1), "s": tfrecord.Bytes([]byte("é")),
		"m": tfrecord.Int64s(1, 2, 3), "m/row_lengths_0": tfrecord.Int64s(1, 2),
	}
	if err != nil || !bytes.Equal(raw, want.Marshal()) {
		t.Errorf("got %v, %v", catalog.RecordOf(raw).Message, err)
	}
}

func TestOnlyTablesWithTheSameColumnsAreShards(t *testing.T) {
	t.Parallel()
	files := fstest.MapFS{}
	for name, content := range map[string]string{
		"part1.csv": "a,b\n1,2\n", "part2.csv": "x,y\n1,2\n", "part3.csv": "a,b\n3,4.5\n",
		"requirements.txt": "a,b\n1,2\n", "config.json": "{\"a\": 1}\n",
	} {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	datasets, others, err := container.Find(t.Context(), files)
	var got []string
	for _, d := range datasets {
		got = append(got, fmt.Sprint(d.Paths(), lines(t, d, "")))
	}
	want := "[part2.csv]{x:1,y:2} [part1.csv part3.csv]{a:1,b:2}{a:3,b:4.5}"
	if len(got) != 2 || !strings.Contains(want, got[0]) || !strings.Contains(want, got[1]) || len(others) != 2 || err != nil {
		t.Errorf("got %v, %v, %v", got, others, err)
	}
}

func TestParquetKeepsWhatCanBeRead(t *testing.T) {
	t.Parallel()
	whole := string(parquettest.File(2, 3))
	footer := strings.Index(whole, "row")
	for _, c := range []struct{ content, where, want, said string }{
		{whole, "label == 0 and index < 3", "{label:0,name:name 0,sizes:null}{label:0,name:" + parquettest.Name(2) + ",sizes:[2,null]}", ""},
		{strings.Replace(whole, "name 0", "mane 0", 1), "index in (1, 4)", "{label:1,name:null,sizes:[]}{label:0,name:" + parquettest.Name(4) + ",sizes:[]}",
			`its checksum does not match; the column "name" is lost in rows 0 to 2`},
		{whole[:len(whole)-20], "index == 5", "{label:1,name:" + parquettest.Name(5) + ",sizes:[5,null]}", "the 2 row groups that it still lists can be read"},
		{whole[:footer], "", "", "It has 6 whole pages"},
	} {
		d := open(t, "a.parquet", c.content)
		got := lines(t, d, c.where)
		if said := fmt.Sprint(d.Progress().Problems); got != c.want || !strings.Contains(said, c.said) || c.said == "" && said != "[]" {
			t.Errorf("got %s, and %s; want %s", got, said, c.want)
		}
	}
}

// FuzzTables reads every row of a file, and makes its fields and its starter code.
func FuzzTables(f *testing.F) {
	f.Add(uint8(0), []byte("Title\na;b;c\n\"x\n\"\"\";1,5;[1]\r\n;2;[[2]]"))
	f.Add(uint8(1), []byte(`{"a": [{"b": [1, null]}, 2.5], "c": "\n"}`+"\n[true]"))
	f.Add(uint8(2), parquettest.File(2, 4))
	f.Fuzz(func(t *testing.T, kind uint8, content []byte) {
		name := []string{"a.csv", "a.jsonl", "a.parquet"}[kind%3]
		d, err := container.Open(fstest.MapFS{name: {Data: content}}, name)
		if err != nil || d.AsTable() == nil {
			return
		}
		schema, err := d.Schema(t.Context(), 1000)
		if err != nil {
			t.Fatal(err)
		}
		d.Container.Starter(d, schema)
		if schema.Complete && int64(strings.Count(written(t, d, extract.JSONLines, ""), "\n")) != schema.Records {
			t.Errorf("a second pass did not give %d records", schema.Records)
		}
	})
}
