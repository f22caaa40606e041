package explorer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/tensorloupe/tensorloupe/internal/check/script"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// keptResults is how many steps' results stay open at once: enough for a comparison, and for going back to the one before.
const keptResults = 4

// ResultsOptions choose the elements that make a dataset.
type ResultsOptions struct {
	Pipeline *script.Pipeline
	Step     int // its place in the pipeline
	Epoch    int // from 0
	// Split makes each row of a batch a record.
	Split bool
	// Limit is the most records to give, or 0 for all.
	Limit int64
}

// A Lender waits until nothing else uses a run, and returns the context to compute in and a function that gives the run back.
// It fails if the run has been closed.
type Lender func(context.Context) (_ context.Context, giveBack func(), _ error)

// Results is the output of a step, as a dataset whose records are computed when they are read.
type Results struct {
	*catalog.Dataset
	source *resultsSource
}

// Results returns a step's output. lend may be nil if the run is used by one goroutine only.
func (r *Run) Results(options ResultsOptions, lend Lender) (*Results, error) {
	step := options.Pipeline.Steps[options.Step]
	name := resultsName(options)
	if step.MadeUp {
		return nil, errors.New("the data of " + name + " is not here, and figures of made-up data would mislead; add the files that it reads")
	}
	if lend == nil {
		lend = func(ctx context.Context) (context.Context, func(), error) { return ctx, func() {}, nil }
	}
	source := &resultsSource{ResultsOptions: options, name: name, run: r, step: step, lend: lend, epoch: r.Epoch(step, options.Epoch)}
	return &Results{catalog.NewComputed(name, source), source}, nil
}

// resultsName is as in "train_ds, step 2 (map), epoch 2".
func resultsName(options ResultsOptions) string {
	name := options.Pipeline.Name
	if name == "" {
		name = "the dataset"
	}
	if step := options.Pipeline.Steps[options.Step]; step != options.Pipeline.Last() {
		name += fmt.Sprintf(", step %d (%s)", options.Step+1, step.Operation)
	}
	if options.Epoch > 0 {
		name += fmt.Sprintf(", epoch %d", options.Epoch+1)
	}
	return name
}

// Problems lists the failures, and whatever else is missing from the records that have been read.
func (r *Results) Problems() []*catalog.Problem { return r.Progress().Problems }

// Input returns the results for a command to read.
func (r *Results) Input() Input { return Input{Path: r.Name, Dataset: r.Dataset} }

// Notes says how the records relate to the elements, as far as they have been read.
func (r *Results) Notes() []string { return r.source.notes() }

// DescribedBy returns the file whose metadata describes the records, once one has been read. It may be empty.
func (r *Results) DescribedBy() string { return r.source.describedBy() }

// Close closes the files that the step is reading.
func (r *Results) Close() {
	_, giveBack, err := r.source.lend(context.Background())
	if err == nil {
		defer giveBack()
	}
	r.source.epoch.Close()
}

// openResults holds the results that the page can name by their IDs, the most recently used first.
type openResults struct {
	mutex sync.Mutex
	kept  []*Dataset
}

func (o *openResults) all() []*Dataset {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return slices.Clone(o.kept)
}

// use returns the results with an ID, or nil. They are then the last to be let go.
func (o *openResults) use(id string) *Dataset {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	at := slices.IndexFunc(o.kept, func(d *Dataset) bool { return d.ID == id })
	if at < 0 {
		return nil
	}
	d := o.kept[at]
	o.kept = slices.Insert(slices.Delete(o.kept, at, at+1), 0, d)
	return d
}

func (o *openResults) add(d *Dataset) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.kept = slices.Insert(o.kept, 0, d)
	if len(o.kept) > keptResults {
		go o.kept[keptResults].results.Close() // It waits for the run, which the caller holds.
		o.kept = slices.Delete(o.kept, keptResults, len(o.kept))
	}
}

// OpenResults makes a step's output a dataset that can be searched, profiled, compared and saved like one of the open files.
// The caller must hold the run.
func (e *Explorer) OpenResults(r *Run, options ResultsOptions, lend Lender) (model.Dataset, error) {
	results, err := r.Results(options, lend)
	if err != nil {
		return model.Dataset{}, err
	}
	id := fmt.Sprintf("%d %d %q %t", r.ID, slices.Index(r.Pipelines, options.Pipeline), results.Name, options.Split)
	opened := e.results.use(id)
	if opened == nil {
		opened = &Dataset{Dataset: results.Dataset, ID: id, results: results}
		e.results.add(opened)
	}
	return opened.Describe(), nil
}

// CloseResultsOf lets go of the results of a run that is over.
func (e *Explorer) CloseResultsOf(r *Run) {
	o := &e.results
	o.mutex.Lock()
	o.kept = slices.DeleteFunc(o.kept, func(d *Dataset) bool {
		isOver := d.results.source.run == r
		if isOver {
			go d.results.Close()
		}
		return isOver
	})
	o.mutex.Unlock()
	e.studies.keepOnly(e.datasets())
}

// datasets returns those of the open files, and then the open results.
func (e *Explorer) datasets() []*Dataset {
	open := e.Files()
	return slices.Concat(open.Datasets, open.Profiles, e.results.all())
}

// dataset returns the dataset with an ID.
func (e *Explorer) dataset(id string) (*Dataset, error) {
	if d := e.results.use(id); d != nil {
		return d, nil
	}
	open := e.Files()
	if d := open.profile(id); d != nil {
		return d, nil
	}
	return open.Dataset(id)
}

// PlaceOfResult says which element to preview for a record of a step's results.
func (e *Explorer) PlaceOfResult(id string, record int64) (*model.ElementPlace, error) {
	d, err := e.dataset(id)
	if err != nil {
		return nil, err
	}
	if d.results == nil || d.results.source.Epoch > 0 {
		return nil, errors.New("only the elements of a step's first epoch can be opened")
	}
	s := d.results.source
	index, row, isKnown := s.locate(record)
	if !isKnown {
		return nil, fmt.Errorf("%s has no record %d", d.Name, record)
	}
	place := &model.ElementPlace{Pipeline: s.Pipeline.Name, Step: s.ResultsOptions.Step, Index: int64(index)}
	// The lines that made a row are those of the element that it was before it was batched.
	if before, at := s.run.RowBefore(s.step, index, row); s.Split && slices.Contains(s.Pipeline.Steps, before) {
		place.Step, place.Index = slices.Index(s.Pipeline.Steps, before), int64(at)
	}
	return place, nil
}
