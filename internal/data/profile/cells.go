package profile

import (
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	rows "github.com/tensorloupe/tensorloupe/internal/format/table"
)

// addCell is like addStored for a cell of a table, whose numbers an Example could not hold exactly.
func (f *feature) addCell(e *flat.Entry, hash uint64, record int64) uint64 {
	f.cellTypes |= 1 << e.Cell.Type
	switch {
	case e.Holds(rows.Float64):
		f.wide = true
		f.addLength(&e.Feature, record)
		hash += uint64(e.Kind)
		for _, x := range e.Float64s {
			hash = f.addReal(x, hash, record)
		}
	case e.Holds(rows.Uint):
		f.wide = true
		f.addLength(&e.Feature, record)
		hash += uint64(e.Kind)
		for _, n := range e.Int64s {
			f.gauge(unsignedValues).addSoon(uint64(n))
			hash = mix(hash ^ uint64(n))
		}
	default:
		hash = f.addStored(&e.Feature, hash, record)
	}
	return hash
}

func (f *feature) cellTypeNames() (names []string) {
	all := [...]string{
		rows.Bool: "bool", rows.Int: "int64", rows.Uint: "uint64", rows.Float32: "float32", rows.Float64: "float64",
		rows.Text: "string", rows.Bytes: "bytes",
	}
	for t, name := range all {
		if name != "" && f.cellTypes&(1<<t) != 0 {
			names = append(names, name)
		}
	}
	if names == nil {
		return []string{"list"}
	}
	return names
}
