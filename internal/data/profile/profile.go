package profile

import (
	"context"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
)

// MaxFeatures is how many different features a profile keeps.
const MaxFeatures = 10_000

// maxExactValues is the usual Profile.exactValues.
const maxExactValues = 10_000

// Options say how much work a profile takes on.
type Options struct {
	// Decode asks for every image and sound to be decoded. Otherwise an image is decoded only if its framing
	// or checksums look wrong.
	Decode bool
}

// Profile sums up the records that were added to it. It is not safe for concurrent use.
type Profile struct {
	Options
	records   int64
	sequences int64
	strays    incidents // records that are not Examples
	features  []*feature
	byKey     map[featureKey]*feature
	bySlot    []slot
	leftOut   bool
	boxes     []*boxes
	// whole has a fingerprint of every record. media has one for each record with images or audio,
	// computed from those alone.
	whole, media fingerprints
	recent       []uint64 // the hashes of the last records, which are not yet in whole
	// exactValues is how many distinct values each of up to 100 features counts exactly.
	exactValues int
}

type featureKey struct {
	name   string
	isList bool
}

// A slot caches the feature of an entry, to avoid looking it up by name.
type slot struct {
	entry   *flat.Entry
	feature *feature
}

// New returns an empty profile.
func New(options Options) *Profile {
	return &Profile{
		Options: options, byKey: map[featureKey]*feature{}, exactValues: maxExactValues, recent: make([]uint64, 0, 128),
		whole: fingerprints{limit: MaxFingerprints}, media: fingerprints{limit: MaxFingerprints},
	}
}

// Records returns how many were added.
func (p *Profile) Records() int64 { return p.records }

// Read adds a reader's next records, as [flat.Reader.Each] visits them. If it is cancelled inside a
// very large record, that record is left partly counted, and the profile then has fewer Records
// than the reader.
func (p *Profile) Read(ctx context.Context, reader *flat.Reader, pause func() bool) error {
	defer p.settle()
	return reader.Each(ctx, pause, func(record *flat.Record) error { return p.add(ctx, record) })
}

func (p *Profile) settle() {
	for _, f := range p.features {
		f.settle()
	}
	p.addRecent()
}

func (p *Profile) addRecent() {
	p.whole.addRun(p.records-int64(len(p.recent)), p.recent)
	p.recent = p.recent[:0]
}

func (p *Profile) add(ctx context.Context, record *flat.Record) error {
	switch record.Kind {
	case catalog.SequenceExample:
		p.sequences++
	case catalog.Other:
		p.strays.add(p.records)
	}
	whole, media, err := p.addEntries(ctx, record, nil)
	if err != nil {
		return err
	}
	for _, b := range p.boxes {
		b.check(record, p.records)
	}
	if len(p.recent) == cap(p.recent) {
		p.addRecent()
	}
	p.recent = append(p.recent, mix(whole+golden))
	if media != 0 {
		p.media.add(mix(media), sighting{count: 1, first: p.records})
	}
	p.records++
	return nil
}

// addEntries adds a record's features. It returns one hash of all of them, and one of only the
// images and audio. It skips the features in ignored, and marks in that map the ones that it has
// seen.
func (p *Profile) addEntries(ctx context.Context, record *flat.Record, ignored map[string]bool) (whole, media uint64, err error) {
	// A sum does not depend on the order of the features, which protobuf leaves open.
	hashedWhole := false
	for i, entry := range record.Entries {
		if len(ignored) > 0 {
			if _, isIgnored := ignored[entry.Name]; isIgnored {
				ignored[entry.Name] = true
				continue
			}
		}
		f := p.featureOf(entry)
		if f == nil {
			if !hashedWhole {
				whole = whole + mix(hashOf(record.Raw))
				hashedWhole = true
			}
			continue
		}
		if !entry.Present() {
			continue
		}
		hash, isMedia, err := f.add(ctx, p, record, entry)
		if err != nil {
			return 0, 0, err
		}
		if !record.IsFile || i == 0 { // a copy of a file has another path
			whole += mix(hash)
		}
		if isMedia && !record.IsFile {
			media += mix(hash)
		}
	}
	return whole, media, nil
}

func (p *Profile) featureOf(entry *flat.Entry) *feature {
	for entry.Slot >= len(p.bySlot) {
		p.bySlot = append(p.bySlot, slot{})
	}
	s := &p.bySlot[entry.Slot]
	if s.entry != entry {
		*s = slot{entry, p.feature(featureKey{entry.Name, entry.IsList})}
	}
	return s.feature
}

// feature returns the feature of a key, or nil if there are too many.
func (p *Profile) feature(key featureKey) *feature {
	if f := p.byKey[key]; f != nil {
		return f
	}
	if len(p.features) == MaxFeatures {
		p.leftOut = true
		return nil
	}
	before := p.limit()
	f := &feature{featureKey: key, seed: hashOf([]byte(key.name)), limit: before, since: p.records}
	p.features, p.byKey[key] = append(p.features, f), f
	if limit := p.limit(); limit < before {
		for _, f := range p.features {
			f.shrink(limit)
		}
	}
	f.boxes = boxesOf(key)
	if f.boxes != nil {
		p.boxes = append(p.boxes, f.boxes)
	}
	return f
}

// limit is how many distinct values each feature counts. It falls as the features multiply, which bounds their memory.
func (p *Profile) limit() int {
	switch count := len(p.features); {
	case count > 1000:
		return p.exactValues / 100
	case count > 100:
		return p.exactValues / 10
	}
	return p.exactValues
}
