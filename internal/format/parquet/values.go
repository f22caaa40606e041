package parquet

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/tensorloupe/tensorloupe/internal/format/parquet/pages"
	"github.com/tensorloupe/tensorloupe/internal/format/table"
)

const (
	secondsPerDay = 24 * 60 * 60
	// maxScale is more decimals than any writer's decimal type has.
	maxScale = 1000
)

var little = binary.LittleEndian

// chooseType sets the column's type. It drops an annotation that does not suit the stored values.
func (l *Leaf) chooseType() {
	e := &l.Element
	isWhole := e.Physical == pages.Int32 || e.Physical == pages.Int64
	switch {
	case e.Logical == pages.AlwaysNull:
		l.Type = table.Null
	case e.Physical == pages.Int96:
		e.Logical, e.Scale = pages.Timestamp, 9
		l.Type, l.Logical = table.Text, e.Logical
	case e.Logical == pages.Decimal && (isWhole || e.Physical >= pages.ByteArray) && e.Scale >= 0 && e.Scale <= maxScale:
		l.Type, l.Logical = table.Float64, e.Logical
	case isWhole && (e.Logical == pages.Date || e.Logical == pages.Time || e.Logical == pages.Timestamp),
		e.Logical == pages.UUID && e.Physical == pages.FixedArray && e.Length == 16:
		l.Type, l.Logical = table.Text, e.Logical
	case e.Logical == pages.Unsigned && e.Physical == pages.Int64:
		l.Type = table.Uint
	case isWhole:
		l.Type = table.Int
	case e.Physical == pages.Boolean:
		l.Type = table.Bool
	case e.Physical == pages.Float || e.Logical == pages.Half && e.Physical == pages.FixedArray && e.Length == 2:
		l.Type = table.Float32
	case e.Physical == pages.Double:
		l.Type = table.Float64
	case e.Logical == pages.String:
		l.Type = table.Text
	default:
		l.Type = table.Bytes
	}
}

// appendValue adds a stored value to the batch.
func (l *Leaf) appendValue(b *table.Batch, cell *table.Cell, data []byte) {
	switch {
	case l.Logical == pages.Decimal || l.Logical == Seconds:
		l.appendDecimal(b, cell, data)
	case l.Logical != "":
		b.Strings = append(b.Strings, l.spell(data))
	case l.Type.IsWhole():
		b.Ints = append(b.Ints, l.whole(data))
	case l.Type == table.Float64:
		b.AppendFloat(math.Float64frombits(little.Uint64(data)))
	case l.Type == table.Float32 && len(data) == 2:
		b.AppendFloat(half(little.Uint16(data)))
	case l.Type == table.Float32:
		b.AppendFloat(float64(math.Float32frombits(little.Uint32(data))))
	default:
		b.Strings = append(b.Strings, data)
	}
}

func (l *Leaf) whole(data []byte) int64 {
	switch {
	case len(data) == 1:
		return int64(data[0])
	case len(data) == 8:
		return int64(little.Uint64(data))
	case l.Element.Logical == pages.Unsigned:
		return int64(little.Uint32(data))
	}
	return int64(int32(little.Uint32(data)))
}

func half(bits uint16) float64 {
	exponent, fraction := int(bits>>10&0x1f), float64(bits&0x3ff)
	x := math.Ldexp(1024+fraction, exponent-25)
	switch {
	case exponent == 0:
		x = math.Ldexp(fraction, -24)
	case exponent == 0x1f && fraction == 0:
		x = math.Inf(1)
	case exponent == 0x1f:
		x = math.NaN()
	}
	return math.Copysign(x, 1-2*float64(bits>>15))
}

// appendDecimal adds the nearest float64. That prints as the decimal does, unless it has over 15 digits; then the cell notes them.
func (l *Leaf) appendDecimal(b *table.Batch, cell *table.Cell, data []byte) {
	const maxBytes = 512
	unscaled := new(big.Int)
	switch {
	case l.Element.Physical < pages.ByteArray:
		unscaled.SetInt64(l.whole(data))
	case len(data) > maxBytes:
		b.AppendFloat(math.NaN())
		return
	case len(data) > 0 && data[0] >= 0x80:
		unscaled.SetBytes(data).Sub(unscaled, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
	default:
		unscaled.SetBytes(data)
	}
	digits, isNegative := strings.CutPrefix(unscaled.String(), "-")
	scale := l.Element.Scale
	digits = strings.Repeat("0", max(scale+1-len(digits), 0)) + digits
	text := strings.TrimSuffix(digits[:len(digits)-scale]+"."+strings.TrimRight(digits[len(digits)-scale:], "0"), ".")
	if isNegative {
		text = "-" + text
	}
	x, _ := strconv.ParseFloat(text, 64) // What is out of range is infinite.
	b.AppendFloat(x)
	if cell.Depth == 0 && strconv.FormatFloat(x, 'f', -1, 64) != text {
		cell.Note = b.AddNote(text)
	}
}

// spell writes a date, a time or a UUID as Python does.
func (l *Leaf) spell(data []byte) []byte {
	const julianEpoch = 2440588
	e := &l.Element
	if e.Logical == pages.UUID {
		return fmt.Appendf(nil, "%x-%x-%x-%x-%x", data[:4], data[4:6], data[6:8], data[8:10], data[10:])
	}
	var moment time.Time
	switch {
	case e.Physical == pages.Int96:
		moment = time.Unix((int64(int32(little.Uint32(data[8:])))-julianEpoch)*secondsPerDay, int64(little.Uint64(data)))
	case e.Logical == pages.Date:
		return time.Unix(l.whole(data)*secondsPerDay, 0).UTC().AppendFormat(nil, time.DateOnly)
	default:
		ticks, perSecond := l.whole(data), int64(math.Pow10(e.Scale))
		moment = time.Unix(ticks/perSecond, ticks%perSecond*(int64(time.Second)/perSecond))
	}
	layout := time.DateTime
	if e.Logical == pages.Time {
		layout = time.TimeOnly
	}
	if moment.Nanosecond()%1000 != 0 {
		layout += ".000000000"
	} else if moment.Nanosecond() != 0 {
		layout += ".000000"
	}
	if e.IsUTC {
		layout += "-07:00"
	}
	return moment.UTC().AppendFormat(make([]byte, 0, len(layout)), layout)
}
