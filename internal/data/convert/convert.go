// Package convert writes datasets as sharded TFRecords in the usual keys, with code that reads them.
//
//   - convert.go: Job, and the shards of one dataset.
//   - files.go: the Example of an image or a sound that is a file of its own.
//   - rounding.go: the numbers that an Example cannot hold.
//   - labelmap.go: the names of classes; names.go: the names of the shards.
package convert

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/codegen"
	"github.com/tensorloupe/tensorloupe/internal/data/extract"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// ShardBytes is the usual size of a shard. TensorFlow's guide asks for 100 MB or more.
const ShardBytes = 150 << 20

// MaxShards fits the five digits of a shard's name.
const MaxShards = 99_999

// A Job converts some datasets into one folder.
type Job struct {
	// Folder is how the generated code names the folder. It may be empty.
	Folder string
	// Shards is the number of shards for each dataset. If it is 0 they hold about ShardBytes of the source each.
	Shards int
	// Create makes a file of the folder, with what write gives it.
	Create func(name string, write func(io.Writer) error) error
	// Fault is told of whatever could not be read, and so is not in the shards.
	Fault func(*catalog.Problem)
	// Classes names the folders of images or sounds, in the order of their labels. See ClassesOf.
	Classes []string

	boxes labelMap
	named map[string]bool // the files of class names that have been written
}

// Result is what was written for one dataset.
type Result struct {
	Name    string   `json:"dataset"`
	Records int64    `json:"records"`
	Shards  []string `json:"shards"`
	Code    string   `json:"code"`
	// Notes says what the records cannot hold as it was.
	Notes []string `json:"notes,omitempty"`
}

// Run converts the datasets, and adds a label map if they have boxes.
func (j *Job) Run(ctx context.Context, datasets []*catalog.Dataset) (results []Result, err error) {
	for i, stem := range Stems(datasets) {
		result, err := j.convert(ctx, datasets[i], stem)
		if err != nil {
			return results, err
		}
		results = append(results, result)
	}
	if len(j.boxes.names) > 0 {
		err = j.Create(LabelMapName, j.boxes.write)
	}
	return results, err
}

func (j *Job) convert(ctx context.Context, d *catalog.Dataset, stem string) (Result, error) {
	result := Result{Name: d.Name, Code: "read_" + stem + ".py"}
	if err := d.Scan(ctx); err != nil { // The names of the shards need their number.
		return result, err
	}
	records := d.Progress().Records
	shards := int64(j.Shards)
	if shards == 0 {
		shards = min((d.Bytes+ShardBytes-1)/ShardBytes, records, MaxShards)
	}
	shards = max(shards, 1)
	c := &conversion{Job: j, dataset: d, reader: flat.Read(d), schema: &catalog.Schema{Complete: true}}
	c.reader.OnProblem = j.Fault
	for shard := range shards {
		end := (shard + 1) * records / shards
		if shard == shards-1 {
			end = catalog.All
		}
		name := fmt.Sprintf("%s-%05d-of-%05d.tfrecord", stem, shard, shards)
		if err := j.Create(name, func(w io.Writer) error { return c.writeShard(ctx, w, end) }); err != nil {
			return result, err
		}
		result.Shards = append(result.Shards, name)
	}
	result.Records = c.schema.Records
	result.Notes = c.notes()
	if d.Format == yolo {
		result.Notes = append(result.Notes, "Each label is YOLO's class plus 1, since the Object Detection API keeps 0 for the background.")
	}
	if err := j.writeClassNames(d); err != nil {
		return result, err
	}
	return result, j.Create(result.Code, func(w io.Writer) error {
		_, err := io.WriteString(w, j.code(result.Shards, c.schema))
		return err
	})
}

// A conversion is the work on one dataset.
type conversion struct {
	*Job
	dataset *catalog.Dataset
	reader  *flat.Reader
	schema  *catalog.Schema
	rounding
}

var errShardFull = errors.New("the shard is full")

// writeShard writes the records before the one numbered end.
func (c *conversion) writeShard(ctx context.Context, w io.Writer, end int64) error {
	frames := tfrecord.NewWriter(w, tfrecord.None)
	if c.reader.Records() >= end {
		return frames.Close()
	}
	err := c.reader.Each(ctx, nil, func(record *flat.Record) error {
		err := c.write(frames, record)
		if err == nil && c.reader.Records() == end {
			return errShardFull
		}
		return err
	})
	if err != nil && !errors.Is(err, errShardFull) {
		return err
	}
	return frames.Close()
}

func (c *conversion) write(frames *tfrecord.Writer, record *flat.Record) error {
	serialize := extract.Serialize
	if record.IsFile && keysOf(c.dataset.Format) != "" {
		serialize = c.fileExample
	}
	data, err := serialize(record)
	if err != nil {
		problem := catalog.NewProblem(record.Full().Origin.Path, err)
		if problem.Kind == catalog.Unreadable { // The data may be sound, so shards without it would be wrong.
			return problem
		}
		c.Fault(problem)
		return nil
	}
	// The schema keeps parts of some records, and the reader reuses its bytes.
	written := catalog.RecordOf(append([]byte{}, data...))
	if c.dataset.Format == yolo {
		countFromOne(written.Message.Context)
		data = written.Message.Context.Marshal()
	}
	c.schema.Add(written)
	c.boxes.add(written.Message.Context)
	c.compare(record, written.Message.Context)
	return frames.WriteRecord(data)
}

var escapeGlob = strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]")

// code returns the script for some shards.
func (j *Job) code(shards []string, schema *catalog.Schema) string {
	if len(shards) == 1 {
		return codegen.NewShards(path.Join(j.Folder, shards[0]), false, schema)
	}
	before, after, _ := strings.Cut(shards[0], "-00000-of-")
	return codegen.NewShards(path.Join(escapeGlob.Replace(j.Folder), before+"-*-of-"+after), true, schema)
}
