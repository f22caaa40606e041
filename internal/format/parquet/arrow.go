package parquet

import (
	"encoding/base64"

	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

// Seconds is the Logical type of a duration.
const Seconds = "seconds"

// A flatTable is a table of a FlatBuffer. Whatever is absent or out of bounds reads as 0.
type flatTable struct {
	data []byte
	at   int
}

func (t flatTable) number(at, size int) (n int) {
	if at < 0 || at+size > len(t.data) {
		return 0
	}
	for i := size - 1; i >= 0; i-- {
		n = n<<8 | int(t.data[at+i])
	}
	return n
}

// place returns where a field is stored, or -1.
func (t flatTable) place(field int) int {
	index := t.at - int(int32(t.number(t.at, 4)))
	entry := 4 + 2*field
	if t.at < 0 || entry >= t.number(index, 2) || t.number(index+entry, 2) == 0 {
		return -1
	}
	return t.at + t.number(index+entry, 2)
}

// follow returns what the offset at a place points to.
func (t flatTable) follow(place int) flatTable { return flatTable{t.data, place + t.number(place, 4)} }

// markDurations finds the durations in the schema that Arrow's writers add. Parquet has no such type, and stores them as bare counts.
func markDurations(leaves []*Leaf, encoded string) {
	const (
		prefix                             = 8
		messageHeader, schemaFields        = 2, 1
		fieldKind, fieldType, fieldMembers = 2, 3, 5
		durationKind, durationUnit         = 18, 0
	)
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || len(data) < prefix {
		return
	}
	var scales []int // for each leaf, or -1
	visited := 0
	var walk func(fields flatTable, depth int)
	walk = func(fields flatTable, depth int) {
		for i := 0; i < fields.number(fields.at, 4) && depth < maxNesting && visited < 4*table.MaxColumns; i++ {
			visited++
			field := fields.follow(fields.at + 4 + 4*i)
			members, kind := field.follow(field.place(fieldMembers)), field.follow(field.place(fieldType))
			switch {
			case members.number(members.at, 4) > 0:
				walk(members, depth+1)
			case field.number(field.place(fieldKind), 1) != durationKind:
				scales = append(scales, -1)
			case kind.place(durationUnit) < 0:
				scales = append(scales, 3)
			default:
				scales = append(scales, 3*min(kind.number(kind.place(durationUnit), 2), 3))
			}
		}
	}
	message := flatTable{data: data[prefix:]}.follow(0)
	schema := message.follow(message.place(messageHeader))
	walk(schema.follow(schema.place(schemaFields)), 0)
	for i, leaf := range leaves {
		if len(scales) == len(leaves) && scales[i] >= 0 && leaf.Element.Physical == pages.Int64 {
			leaf.Type, leaf.Logical, leaf.Element.Scale = table.Float64, Seconds, scales[i]
		}
	}
}
