package explorer

import (
	"archive/zip"
	"context"
	"io"
	"path"
	"strings"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/convert"
)

// Convert writes datasets as sharded TFRecords, with the same labels for the same classes in all of them.
func Convert(ctx context.Context, job *convert.Job, datasets []*catalog.Dataset) ([]convert.Result, error) {
	job.Classes = convert.ClassesOf(datasets)
	return job.Run(ctx, datasets)
}

// notesName is the file of a converted dataset that says what is not in it.
const notesName = "NOTES.txt"

// Convert returns a zip of a dataset as sharded TFRecords, with code that reads them.
func (e *Explorer) Convert(id string) (*Output, error) {
	open := e.Files()
	d, err := open.Dataset(id)
	if err != nil {
		return nil, err
	}
	// The splits of a dataset are converted one by one, and must agree on their labels.
	var splits []*catalog.Dataset
	for _, other := range open.Datasets {
		if other == d || path.Dir(other.Name) == path.Dir(d.Name) && catalog.IsSplitName(path.Base(other.Name)) && catalog.IsSplitName(path.Base(d.Name)) {
			splits = append(splits, other.Dataset)
		}
	}
	write := func(ctx context.Context, w io.Writer) error {
		return writeConverted(ctx, w, d, convert.ClassesOf(splits))
	}
	return &Output{convert.Stems([]*catalog.Dataset{d.Dataset})[0] + "-tfrecords.zip", "application/zip", write}, nil
}

func writeConverted(ctx context.Context, w io.Writer, d *Dataset, classes []string) error {
	archive := zip.NewWriter(w)
	var problems []*catalog.Problem
	for _, a := range *d.archives.Load() {
		if a.HasMore {
			return unsupportedInput(a.Path, "only its first files are listed; read all of it first").Problem
		}
		problems = append(problems, problemsOf(a)...)
	}
	job := &convert.Job{Classes: classes, Fault: func(problem *catalog.Problem) { problems = append(problems, problem) }}
	job.Create = func(name string, write func(io.Writer) error) error {
		// Images and sounds are compressed already.
		member, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store, Modified: time.Now()})
		if err != nil {
			return err
		}
		return write(member)
	}
	results, err := job.Run(ctx, []*catalog.Dataset{d.Dataset})
	if err != nil {
		return err
	}
	notes := results[0].Notes
	for _, problem := range problems {
		if problem.Kind == catalog.Unreadable { // The data may be sound, so shards without it would be wrong.
			return problem
		}
		notes = append(notes, "Not converted: "+problem.Error())
	}
	if notes != nil {
		err = job.Create(notesName, func(w io.Writer) error {
			_, err := io.WriteString(w, strings.Join(notes, "\n")+"\n")
			return err
		})
	}
	if err != nil {
		return err
	}
	return archive.Close()
}
