package profile

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// addField adds a feature that is more than plain values: an image, audio, a tensor or an array.
func (f *feature) addField(ctx context.Context, p *Profile, record *flat.Record, e *flat.Entry, field *catalog.Field, hash uint64) (uint64, error) {
	if e.Unstored && record.IsFile && field.DType == tensor.Invalid {
		data, _ := record.File() // what cannot be read has its error counted below
		hash ^= hashOf(data)
	}
	f.array = f.array || e.Unstored && !record.IsFile
	if field.Computed {
		f.computed = true
		f.count(lengths, tensor.Product(field.Shape), p.records)
	}
	f.checkStatedSize(record, field, p.records)
	if field.Items() <= 1 || field.Encoding == catalog.Raw {
		return f.addItem(ctx, p, field, e.Unstored, hash)
	}
	for i := range field.Items() {
		item := field.Item(i)
		if item.Encoding == "" {
			f.oddities[undecodable].addError(p.records, errors.New(item.Name+" is not a "+field.Class.String()))
		} else if _, err := f.addItem(ctx, p, &item, false, hash); err != nil {
			return 0, err
		}
	}
	return hash, nil
}

// sizeFeatures returns the names that by convention hold an image's height and width, or nil.
func sizeFeatures(key featureKey) []string {
	stem, nested := strings.CutSuffix(key.name, "image/encoded")
	switch {
	case key.isList:
	case nested:
		return []string{stem + "image/height", stem + "image/width"}
	case key.name == "image" || key.name == "image_raw":
		return []string{"height", "width"}
	}
	return nil
}

// checkStatedSize compares an image's real size with the height and width that its record states. A
// mismatch matters because boxes are scaled by the stated size.
func (f *feature) checkStatedSize(record *flat.Record, field *catalog.Field, at int64) {
	names := sizeFeatures(f.featureKey)
	if names == nil || !field.Encoding.IsPicture() || field.Items() > 1 || len(field.Shape) < 3 {
		return
	}
	height := record.Find(names[0], false)
	width := record.Find(names[1], false)
	size := field.Shape[len(field.Shape)-3:]
	if numbersIn(height) == 1 && numbersIn(width) == 1 && (numberAt(height, 0) != float64(size[0]) || numberAt(width, 0) != float64(size[1])) {
		f.oddities[misstated].addError(at, fmt.Errorf("%d high and %d wide, not %v and %v", size[0], size[1], numberAt(height, 0), numberAt(width, 0)))
	}
}

func (f *feature) addItem(ctx context.Context, p *Profile, field *catalog.Field, unstored bool, hash uint64) (_ uint64, err error) {
	at := p.records
	if field.Encoding != "" {
		f.label(formats, string(field.Encoding), at)
	}
	if field.Refusal != nil && field.Err == nil {
		f.oddities[refused].addError(at, field.Refusal)
	}
	if field.Err != nil {
		f.oddities[undecodable].addError(at, field.Err)
	}
	if field.DType == tensor.Invalid {
		return hash, nil
	}
	f.measureShape(field, at)
	holds := field.Encoding.Holds()
	isTensor := holds == media.Array || holds == media.Tensor || unstored && field.Encoding == ""
	switch {
	case isTensor:
		f.countHotPlace(field, at)
		err = field.Blocks(ctx, func(block *tensor.Tensor) { hash = f.addTensor(block, hash, at) })
	case field.Encoding.IsHeaderOnly():
	case unstored:
		err = field.Blocks(ctx, func(block *tensor.Tensor) { hash = mix(hash ^ hashOf(block.Bytes())) })
	case holds == media.Picture && (p.Decode || !looksWhole(field.Encoding, field.Stored.Bytes[0])), holds == media.Sound && p.Decode:
		err = field.Blocks(ctx, func(*tensor.Tensor) {})
	}
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return 0, err
	} else if err != nil {
		f.oddities[undecodable].addError(at, err)
	}
	return hash, nil
}

func (f *feature) measureShape(field *catalog.Field, at int64) {
	shape := tensor.Known(field.Shape...)
	f.agree(field.DType, shape, at)
	switch rank := len(field.Shape); {
	case field.Class == catalog.Picture && rank >= 3:
		f.count(heights, field.Shape[rank-3], at)
		f.count(widths, field.Shape[rank-2], at)
		f.count(channels, field.Shape[rank-1], at)
	case field.Class == catalog.Audio:
		f.count(channels, tensor.Product(field.Shape[1:]), at)
		if field.SampleRate > 0 {
			f.count(rates, field.SampleRate, at)
			f.gauge(seconds).add(realKey(float64(field.Shape[0])/float64(field.SampleRate)), 1)
		}
	case field.Encoding != "" || field.Computed && rank > 1:
		f.label(shapes, field.DType.String()+shape.String(), at)
	}
}

func (f *feature) addTensor(t *tensor.Tensor, hash uint64, at int64) uint64 {
	const chunk = 256
	var (
		ints  [chunk]int64
		reals [chunk]float64
	)
	dtype := t.DType()
	if dtype.IsComplex() {
		return mix(hash ^ hashOf(t.Bytes()))
	} else if !dtype.IsReal() && dtype != tensor.Bool {
		return hash
	}
	f.tensors, f.many, f.wide = true, f.many || t.Size() > 1, f.wide || dtype == tensor.Float64 || dtype == tensor.Uint64
	for from := 0; from < t.Size(); from += chunk {
		count := min(chunk, t.Size()-from)
		if !dtype.IsFloat() && dtype != tensor.Uint64 {
			t.ReadInts(ints[:count], from)
			hash = f.addInts(ints[:count], hash)
			continue
		}
		t.ReadFloats(reals[:count], from)
		for _, x := range reals[:count] {
			hash = f.addReal(x, hash, at)
		}
	}
	return hash
}

// looksWhole is false for a format that cannot be checked without decoding it.
func looksWhole(format media.Format, data []byte) bool {
	check := format.Codec().LooksWhole
	return check != nil && check(data)
}
