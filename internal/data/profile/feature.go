package profile

import (
	"context"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// A gauge is one thing that is counted about a feature.
type gauge uint8

const (
	intValues gauge = iota
	unsignedValues
	realValues
	textValues
	byteSizes
	seconds
	heights
	widths
	stepCounts
	hotPlaces
	// The gauges from here on also remember example records for their values (see witnesses).
	lengths
	channels
	rates
	formats
	shapes
	gaugeCount
)

var gaugeDomains = [gaugeCount]domain{unsignedValues: unsigned, realValues: reals, seconds: reals, textValues: hashes, formats: hashes, shapes: hashes}

// An oddity is a way in which a feature can be wrong in one record.
type oddity uint8

const (
	absent oddity = iota
	notFinite
	undecodable
	refused
	misstated
	oddityCount
)

const (
	kindCount  = int(tfrecord.Int64List) + 1
	classCount = int(catalog.Binary) + 1
)

type feature struct {
	featureKey
	seed  uint64
	limit int
	since int64 // the first record that named it
	next  int64 // the record after the last one that had it

	kinds     [kindCount]incidents
	classes   [classCount]incidents
	oddities  [oddityCount]incidents
	gauges    [gaugeCount]*distribution
	witnesses [gaugeCount - lengths]witnesses
	boxes     *boxes
	empty     int64 // records with no values
	// many is set once a record has several values, and array once one is an array's row.
	many, array bool
	// computed is set if it is a tensor of a pipeline's elements.
	computed bool
	// wide is set once a number is not a float32, and tensors once numbers were decoded from a tensor.
	wide, tensors bool
	// cellTypes has a bit for each table.Type among its cells.
	cellTypes uint
	// dtype is the dtype of the first decoded field, which is in record decodedAt. shape holds the
	// dimensions on which all decoded fields agree.
	decodedAt int64
	dtype     tensor.DType
	shape     tensor.Shape

	// The most common counts are accumulated here until settle, which saves two look-ups per value.
	hasUsual    bool
	usualLength int
	usualRun    int64
	shortSizes  [64]int64
}

func (f *feature) gauge(g gauge) *distribution {
	if f.gauges[g] == nil {
		f.gauges[g] = &distribution{domain: gaugeDomains[g], limit: f.limit}
	}
	return f.gauges[g]
}

// count adds a whole number to a gauge.
func (f *feature) count(g gauge, value int, record int64) (witnessed bool) {
	f.gauge(g).add(uint64(value), 1)
	return g < lengths || f.witnesses[g-lengths].add(uint64(value), record)
}

// settle moves the pending counts into the gauges.
func (f *feature) settle() {
	for _, d := range f.gauges[:textValues] {
		if d != nil {
			d.settle()
		}
	}
	if f.usualRun > 0 {
		f.gauge(lengths).add(uint64(f.usualLength), f.usualRun)
	}
	for size, n := range f.shortSizes {
		if n > 0 {
			f.gauge(byteSizes).add(uint64(size), n)
		}
	}
	f.usualRun = 0
	f.shortSizes = [len(f.shortSizes)]int64{}
}

// label adds a word to a gauge.
func (f *feature) label(g gauge, word string, record int64) {
	key := hashOf([]byte(word))
	f.gauge(g).addText(key, []byte(word), len(word), 1)
	f.witnesses[g-lengths].add(key, record)
}

// add takes in the feature of the profile's next record, and returns its hash.
func (f *feature) add(ctx context.Context, p *Profile, record *flat.Record, e *flat.Entry) (hash uint64, isMedia bool, err error) {
	at := p.records
	f.skipTo(at)
	f.next++
	class, field := record.Content(e)
	if count := e.Len(); count == 0 && !e.Unstored {
		f.empty++
	} else {
		f.many = f.many || count > 1
		if class != catalog.Empty {
			f.classes[class].add(at)
		}
	}
	hash = f.seed
	switch {
	case e.IsList:
		f.count(stepCounts, len(e.Steps), at)
		for i := range e.Steps {
			hash = f.addStored(&e.Steps[i], mix(hash), at)
		}
	case e.Cell != nil:
		hash = f.addCell(e, hash, at)
	case !e.Unstored:
		hash = f.addStored(&e.Feature, hash, at)
	}
	if field != nil {
		hash, err = f.addField(ctx, p, record, e, field, hash)
	}
	return hash, class == catalog.Picture || class == catalog.Audio, err
}

// skipTo notes that the records before this one lacked the feature.
func (f *feature) skipTo(record int64) {
	if record > f.next {
		f.oddities[absent].addRange(f.next, record)
		f.next = record
	}
}

func (f *feature) addLength(stored *tfrecord.Feature, record int64) {
	if f.kinds[stored.Kind].count == 0 {
		f.noteProblem(stored)
	}
	f.kinds[stored.Kind].add(record)
	if length := len(stored.Bytes) + len(stored.Floats) + len(stored.Int64s); f.hasUsual && length == f.usualLength {
		f.usualRun++
	} else if f.count(lengths, length, record) && !f.hasUsual {
		f.hasUsual, f.usualLength = true, length
	}
}

func (f *feature) addStored(stored *tfrecord.Feature, hash uint64, record int64) uint64 {
	f.addLength(stored, record)
	hash += uint64(stored.Kind)
	for _, value := range stored.Bytes {
		key := hashOf(value)
		f.gauge(textValues).addText(key, value, len(value), 1)
		if len(value) < len(f.shortSizes) {
			f.shortSizes[len(value)]++
		} else {
			f.gauge(byteSizes).add(uint64(len(value)), 1)
		}
		hash = mix(hash ^ key)
	}
	for _, value := range stored.Floats {
		hash = f.addReal(float64(value), hash, record)
	}
	if len(stored.Int64s) == 0 {
		return hash
	}
	return f.addInts(stored.Int64s, hash)
}

func (f *feature) addInts(values []int64, hash uint64) uint64 {
	for _, value := range values {
		f.gauge(intValues).addSoon(uint64(value))
		hash = mix(hash ^ uint64(value))
	}
	return hash
}

func (f *feature) addReal(x float64, hash uint64, record int64) uint64 {
	if !isFinite(x) {
		f.oddities[notFinite].add(record)
	}
	key := realKey(x)
	f.gauge(realValues).addSoon(key)
	return mix(hash ^ key)
}

func (f *feature) shrink(limit int) {
	f.limit = limit
	for _, d := range f.gauges {
		if d != nil {
			d.shrink(limit)
		}
	}
}

// agree takes in the dtype and the shape that a record has.
func (f *feature) agree(dtype tensor.DType, shape tensor.Shape, record int64) {
	if f.dtype != tensor.Invalid {
		shape = f.shape.Relax(shape)
	}
	if f.dtype == tensor.Invalid || record < f.decodedAt {
		f.dtype, f.decodedAt = dtype, record
	}
	f.shape = shape
}
