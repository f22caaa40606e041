package worker

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/door/protocol"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// page plays the page's part.
type page struct {
	*testing.T
	engine   *Engine
	contents [][]byte
	files    []protocol.File
	replies  chan protocol.Message
	lastID   int
	cores    int
	heap     uint64
	onYield  func()
	helper   func() Helper
}

func newPage(t *testing.T) *page {
	p := &page{T: t, replies: make(chan protocol.Message)}
	p.engine = New(p)
	return p
}

func (p *page) Open(f protocol.File) io.ReaderAt { return bytes.NewReader(p.contents[f.Handle]) }
func (p *page) Reply(m protocol.Message)         { p.replies <- m }
func (p *page) Cores() int                       { return p.cores }
func (p *page) StartHelper() Helper              { return p.helper() }
func (p *page) HeapBytes() uint64                { return p.heap }

func (p *page) Yield() {
	if p.onYield != nil {
		p.onYield()
	}
}

func (p *page) send(method string, request any) {
	p.lastID++
	message := protocol.Message{ID: p.lastID, Method: method}
	if err := message.Pack(request); err != nil {
		p.Fatal(err)
	}
	p.engine.Receive(message)
}

func try[Request, Reply any](p *page, method protocol.Method[Request, Reply], request Request) (*Reply, error) {
	p.send(string(method), &request)
	answer, reply := <-p.replies, new(Reply)
	if answer.ID != p.lastID {
		p.Fatalf("request %d got the reply to %d", p.lastID, answer.ID)
	}
	return reply, answer.Unpack(reply)
}

func ask[Request, Reply any](p *page, method protocol.Method[Request, Reply], request Request) *Reply {
	p.Helper()
	reply, err := try(p, method, request)
	if err != nil {
		p.Fatalf("%s: %v", method, err)
	}
	return reply
}

// drop opens one more file, and returns the datasets once they are scanned.
func (p *page) drop(path string, content []byte) []model.Dataset {
	p.files = append(p.files, protocol.File{Path: path, Size: int64(len(content)), Handle: len(p.contents)})
	p.contents = append(p.contents, content)
	catalog := ask(p, protocol.Open, protocol.OpenRequest{Files: p.files})
	for catalog.Scanning {
		time.Sleep(time.Millisecond)
		catalog = ask(p, protocol.Status, protocol.StatusRequest{Patience: time.Millisecond})
	}
	return catalog.Datasets
}

func words(t *testing.T, texts ...string) []byte {
	var file bytes.Buffer
	w := tfrecord.NewWriter(&file, tfrecord.None)
	for _, text := range texts {
		if err := w.WriteRecord(tfrecord.Example{"word": tfrecord.Bytes([]byte(text))}.Marshal()); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestRecordsBeforeDamageStillShow(t *testing.T) {
	t.Parallel()
	p, content := newPage(t), words(t, "one", " two", "", "four")
	d := p.drop("cut.tfrecord", content[:len(content)-3])[0]
	if d.Records != 3 || len(d.Damage) != 1 || !strings.HasPrefix(d.Damage[0].Places[0], "cut.tfrecord: record 3 at byte") {
		t.Fatalf("%+v", d)
	}
	rows := ask(p, protocol.FoundRows, protocol.FoundRowsRequest{Search: protocol.Search{Dataset: d.ID}, Count: 10, Thumb: 32}).Rows
	for i, want := range []string{"one", `" two"`, `""`} {
		if got := rows[i].Cells[0]; got.Name != "word" || got.Text != want {
			t.Errorf("row %d: %+v, want %s", i, got, want)
		}
	}
	if _, err := try(p, protocol.Record, protocol.RecordRequest{Dataset: d.ID, Index: 3}); err == nil {
		t.Error("the cut record was shown")
	}
}

func TestDatasetKeepsItsIDUntilItsFilesChange(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	first := p.drop("a-0.tfrecord", words(t, "x"))[0]
	datasets := p.drop("notes.txt", []byte("some notes\n"))
	if datasets[0].ID != first.ID || !datasets[1].Unread || !strings.HasPrefix(datasets[1].Problems[0], "notes.txt") {
		t.Errorf("after another file: %+v", datasets)
	}
	if grown := p.drop("a-1.tfrecord", words(t, "y"))[0]; grown.ID == first.ID || grown.Records != 2 {
		t.Errorf("after another shard: %+v", grown)
	}
}

func TestEverySampleShowsItsRecordsAndSteps(t *testing.T) {
	t.Parallel()
	for _, sample := range explorer.Samples() {
		p := newPage(t)
		d := ask(p, protocol.Open, protocol.OpenRequest{Samples: []string{sample.Name}}).Datasets[0]
		if values := ask(p, protocol.Record, protocol.RecordRequest{Dataset: d.ID}).Values; d.Sample != sample.Name || len(values) < 2 {
			t.Errorf("%s: %+v has %d values", sample.Name, d, len(values))
		}
		source := ask(p, protocol.Starter, protocol.StarterRequest{Dataset: d.ID}).Source
		run := ask(p, protocol.Run, protocol.RunRequest{Source: source})
		if run.Findings != nil {
			t.Fatalf("%s: %+v", sample.Name, run.Findings)
		}
		for step := range run.Pipelines[run.Default].Steps {
			preview := ask(p, protocol.Preview, protocol.PreviewRequest{Run: run.Run, Pipeline: run.Default, Step: step})
			if preview.After == nil || (step == 0) != (preview.Before == nil) {
				t.Errorf("%s, step %d: %+v", sample.Name, step, preview)
			}
		}
	}
}

func TestSerializedExampleShowsItsFeatures(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.drop("w.tfrecord", words(t, "zero", "one"))
	run := ask(p, protocol.Run, protocol.RunRequest{Source: "import tensorflow as tf\nds = tf.data.TFRecordDataset('w.tfrecord')"})
	after := ask(p, protocol.Preview, protocol.PreviewRequest{Run: run.Run, Index: 1}).After
	if value := after.Values[0]; after.Origin != "w.tfrecord, record 1" || value.Tensor.Type() != "string[]" || value.Parts[0].Text != "one" {
		t.Errorf("%s: %+v", after.Origin, value)
	}
}

func TestOnlyTheShownRunOutlivesTheNext(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	const source = "import tensorflow as tf\nds = tf.data.Dataset.from_tensors({'x': (tf.range(100), 1.5)})"
	good := ask(p, protocol.Run, protocol.RunRequest{Source: source})
	if got := good.Pipelines[0].Steps[0].Spec; got != "{x: (int32[100], float32[])}" {
		t.Errorf("spec %s", got)
	}
	broken := ask(p, protocol.Run, protocol.RunRequest{Source: "'🔍é' = = 1", Shown: good.Run})
	if f := broken.Findings[0]; broken.Run != 0 || f.Exception != "SyntaxError" || f.To > len("'12é' = = 1")-1 {
		t.Errorf("%+v", broken)
	}
	value := ask(p, protocol.Preview, protocol.PreviewRequest{Run: good.Run}).After.Values[0]
	table := ask(p, protocol.Redraw, protocol.RedrawRequest{ID: value.Tensor.ID, Options: model.Options{View: model.ViewValues}}).Table
	if value.Name != "x[0]" || table.Rows[0][99] != "99" {
		t.Errorf("%s: %v", value.Name, table)
	}
	ask(p, protocol.Run, protocol.RunRequest{Source: source})
	if _, err := try(p, protocol.Preview, protocol.PreviewRequest{Run: good.Run}); err == nil {
		t.Error("a run that is not shown was kept")
	}
}

func TestCancelledRunStillReplies(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	p.send(string(protocol.Run), &protocol.RunRequest{Source: "while True:\n    pass"})
	p.engine.Receive(protocol.Message{ID: p.lastID, Method: protocol.Cancel})
	answer := <-p.replies
	var reply model.Run
	if err := answer.Unpack(&reply); err != nil || reply.Run != 0 || reply.Findings[0].Rule != "cancelled" {
		t.Errorf("%+v, %v", reply, err)
	}
}

func TestTensorThatIsPassedOnIsNotPlottedTwice(t *testing.T) {
	t.Parallel()
	p := newPage(t)
	run := ask(p, protocol.Run, protocol.RunRequest{Source: `import tensorflow as tf
ds = tf.data.Dataset.from_tensors({"a": tf.range(100)}).map(lambda e: {"a": e["a"], "b": e["a"] + 1}).take(1)`})
	for step, want := range map[int]string{1: "unchanged", 2: ""} {
		values := ask(p, protocol.Preview, protocol.PreviewRequest{Run: run.Run, Step: step}).After.Values
		if values[0].Summary != want || values[1].Tensor.Stats.Max != "100" {
			t.Errorf("step %d: %+v, %+v", step, values[0], values[1])
		}
	}
}
