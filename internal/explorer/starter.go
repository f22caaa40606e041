package explorer

import (
	"context"
	"fmt"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/codegen"
	"github.com/tensorloupe/tensorloupe/internal/data/samples"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// Starter code is based on the first records of a dataset: as many as fit in about schemaBytes,
// within these bounds.
const (
	schemaBytes       = 16 << 20
	remoteSchemaBytes = 2 << 20
	minSchemaRecords  = 20
	maxSchemaRecords  = 5000
)

// Samples lists the samples that Open accepts.
func Samples() []model.Sample {
	var all []model.Sample
	for _, sample := range samples.All() {
		all = append(all, model.Sample{Name: sample.Name, Title: sample.Title, Description: sample.Description})
	}
	return all
}

// addSample generates a sample's files, unless the previous files have them already.
func (f *Files) addSample(name string, previous *Files) error {
	generated, ok := previous.samples[name]
	if !ok {
		sample, ok := samples.Lookup(name)
		if !ok {
			return fmt.Errorf("there is no sample named %q", name)
		}
		var err error
		generated, err = sample.Generate()
		if err != nil {
			return err
		}
	}
	f.samples[name] = generated
	for _, file := range generated {
		f.sources[file.Path] = openFile{sample: name}
		if err := f.given.AddBytes(file.Path, file.Data); err != nil {
			return err
		}
	}
	return nil
}

// Starter returns the code that the editor opens with. It is quick, because it looks only at the first records.
func (e *Explorer) Starter(ctx context.Context, id string) (string, error) {
	d := e.Files().find(id)
	if d == nil { // the files that are in no dataset
		return "import tensorflow as tf\n\n", nil
	}
	if sample, ok := samples.Lookup(d.sample); ok {
		return sample.Script, nil
	}
	if _, err := d.Records(ctx, 0, 1); err != nil { // so that the size of a record is known
		return "", err
	}
	progress := d.Progress()
	recordSize := max(1, progress.Fraction*float64(d.Bytes)/float64(max(progress.Records, 1)))
	records := max(minSchemaRecords, int64(schemaBytes/recordSize))
	if d.OnDemand {
		records = max(1, int64(remoteSchemaBytes/recordSize))
	}
	code, _, err := Code(ctx, d.Dataset, min(records, maxSchemaRecords))
	return code, err
}

// FullCode is like Starter, but its code fits every record.
func (e *Explorer) FullCode(ctx context.Context, id string) (string, error) {
	d, err := e.Files().Dataset(id)
	if err != nil {
		return "", err
	}
	code, _, err := Code(ctx, d.Dataset, catalog.All)
	return code, err
}

// Code returns Python that reads a dataset, based on its first limit records. overflowed is set if
// those records have more than catalog.MaxColumns features, in which case the code leaves some out.
func Code(ctx context.Context, dataset *catalog.Dataset, limit int64) (code string, overflowed bool, err error) {
	if parts := dataset.Parts(); parts != nil {
		return codeOfParts(ctx, parts, limit)
	}
	schema, err := dataset.Schema(ctx, limit)
	if err != nil {
		return "", false, err
	}
	return dataset.Container.Starter(dataset, schema), schema.Overflowed, nil
}

func codeOfParts(ctx context.Context, parts []*catalog.Dataset, limit int64) (code string, overflowed bool, err error) {
	var scripts []string
	for _, part := range parts {
		script, leavesOut, err := Code(ctx, part, limit)
		if err != nil {
			return "", false, err
		}
		scripts = append(scripts, script)
		overflowed = overflowed || leavesOut
	}
	return codegen.Concatenate(scripts), overflowed, nil
}
