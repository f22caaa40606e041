package cli

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/extract"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/view/export"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/internal/view/plot"
	"github.com/tensorloupe/tensorloupe/internal/view/scene"
)

// exportSource is the record, element or figure that export saves from.
type exportSource struct {
	read   explorer.Subject
	figure *export.File
	inputs []string
	code   int
}

func (f *exportFlags) openRecord(ctx context.Context, streams Streams, operands []string) (source exportSource, err error) {
	if err := f.refuse("data files", "dataset", "figure", "seed", "bind"); err != nil {
		return source, err
	}
	inputs := streams.inputs(ctx, operands, explorer.AsRecords)
	for _, in := range inputs {
		if in.Pipe != nil {
			return source, fmt.Errorf("%s: export needs a file, not a pipe", in.Path)
		} else if in.Problem != nil {
			return source, in.Problem
		}
	}
	source.inputs = pathsOf(inputs)
	dataset, err := streams.openDataset(inputs)
	if err != nil {
		return source, err
	}
	records, err := dataset.Records(ctx, int64(f.record), 1)
	if err != nil {
		return source, err
	}
	source.code = streams.report(dataset.Progress().Problems...)
	if len(records) == 0 {
		return source, fmt.Errorf("there is no record %d: %s has %d", f.record, dataset.Name, dataset.Progress().Records)
	}
	source.read = explorer.RecordSubject(dataset, records[0], streams.described)
	return source, nil
}

func (f *exportFlags) openElement(ctx context.Context, streams Streams, operands []string) (source exportSource, err error) {
	if len(operands) > 1 {
		return source, errors.New("export takes one script, and no files beside it")
	}
	if _, err := os.Lstat(f.output); !errors.Is(err, fs.ErrNotExist) {
		return source, fmt.Errorf("%s exists, and may be among the files that the script reads; remove it first", f.output)
	}
	run, err := f.script.start(ctx, streams, operands[0])
	if err != nil {
		return source, err
	}
	defer func() {
		run.printFindingsIfAny(streams)
		source.code = run.exitCode()
		run.Close()
	}()
	if f.Changed("figure") {
		figures, _ := run.Figures()
		if err := f.refuse("a figure", "record", "feature", "read", "show", "dataset"); err != nil {
			return source, err
		} else if int(f.figure) >= len(figures) {
			return source, fmt.Errorf("there is no figure %d: the script makes %d", f.figure, len(figures))
		}
		if note := run.Unapplied(); note != "" {
			streams.warn("%s", note)
		}
		source.figure, err = export.Figure(plot.Figure(figures[f.figure]))
		return source, err
	}
	pipeline, err := run.Choose(f.dataset)
	if err != nil {
		return source, err
	} else if pipeline == nil {
		return source, errors.New("the script makes no such dataset")
	}
	element, _ := run.Element(ctx, pipeline.Last(), int(f.record))
	if element == nil {
		return source, fmt.Errorf("the dataset does not reach element %d", f.record)
	}
	subject, lacking := run.Subject(element, streams.described)
	for _, name := range lacking {
		streams.warn("%s could not be computed", name)
	}
	source.read = subject
	return source, nil
}

func (r *scriptRun) printFindingsIfAny(streams Streams) {
	if len(r.Findings()) > 0 {
		r.printFindings(Streams{Stdout: streams.Stderr}, r.Findings())
	}
}

// archive puts every feature that has a value into an npz. The values of a list that cannot be stacked are NAME/0, NAME/1 and so on.
func archive(s *scene.Scene) *export.File {
	return &export.File{Write: func(ctx context.Context, w io.Writer) error {
		members := zip.NewWriter(w)
		add := func(name string, file *export.File, err error) error {
			var member io.Writer
			if err == nil {
				member, err = members.CreateHeader(&zip.FileHeader{Name: extract.MemberName(name), Method: zip.Store})
			}
			if err == nil {
				err = file.Write(ctx, member)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			return nil
		}
		for _, it := range s.Items {
			if it.IsBlank() || it.DType == tensor.Invalid && it.Err == nil {
				continue
			}
			file, err := export.Tensor(it, model.FormatAll, model.Options{})
			if err == nil || it.Count == 0 {
				err = add(it.Name, file, err)
			} else {
				err = nil
				for i := 0; i < it.Count && err == nil; i++ {
					file, err = export.Tensor(it, model.FormatNPY, model.Options{Part: i})
					err = add(fmt.Sprint(it.Name, "/", i), file, err)
				}
			}
			it.Release()
			if err != nil {
				return err
			}
		}
		return members.Close()
	}}
}
