package archive

import (
	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
)

// The limits of an archive, together with the archives inside it.
const (
	// MaxEntries is over twice the number of files in ImageNet with its annotations.
	MaxEntries = 5_000_000
	// The files may add up to freeBytes, and maxRatio times the size of the archive on top of that.
	freeBytes = 4 << 30
	maxRatio  = 100
	// maxName is Linux's limit for a path.
	maxName = 4096
)

// A Budget is what is left of the limits. The archives inside an archive share its budget.
type Budget struct {
	// MaxRead, if it is not 0, ends the listing of a tar at that byte of the file, since a tar has no directory.
	MaxRead int64

	entries, bytes uint64
	allBytes       int64
	isSpent        bool
}

// NewBudget returns the limits for an archive of size bytes.
func NewBudget(size int64) *Budget { return BudgetOf(freeBytes + maxRatio*size) }

// BudgetOf returns limits under which the files may add up to a number of bytes.
func BudgetOf(bytes int64) *Budget {
	return &Budget{entries: MaxEntries, bytes: uint64(bytes), allBytes: bytes}
}

// IsSpent reports whether an archive has been refused for its entries or their size.
func (b *Budget) IsSpent() bool { return b.isSpent }

func (b *Budget) checkEntries(count uint64) error {
	if count > b.entries {
		b.isSpent = true
		return tensor.Errorf(tensor.TooLarge, "the archive has more than %s entries, which is the limit", humanize.Grouped(MaxEntries))
	}
	return nil
}

// spend counts an entry.
func (b *Budget) spend(name string, size uint64) error {
	if err := b.checkEntries(1); err != nil {
		return err
	}
	if len(name) > maxName {
		return tensor.Errorf(tensor.TooLarge, "the archive has a name of %d bytes; the limit is %d", len(name), maxName)
	}
	if size > b.bytes {
		b.isSpent = true
		return tensor.Errorf(tensor.TooLarge, "the archive's files add up to more than %s; the limit is %d GiB and %d times the archive's size",
			humanize.ByteSize(b.allBytes), freeBytes>>30, maxRatio)
	}
	b.entries--
	b.bytes -= size
	return nil
}
