package tiff

import (
	"encoding/binary"

	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// maxPages is the most pages that are read of one file.
const maxPages = 200_000

// File is an open TIFF file.
type File struct {
	// Pages has at least one.
	Pages []*Page
	// Damage says why the pages after those cannot be read.
	Damage error

	source      media.Source
	description string // of the first page
}

// Open reads the directories of all pages.
func Open(source media.Source) (*File, error) {
	const bigVersion = 43
	p := &parser{window: source.Window(32 << 10), size: source.Size, order: binary.LittleEndian, word: 4, budget: 8*source.Size + 32<<20}
	if string(p.bytes(0, 2)) == "MM" {
		p.order = binary.BigEndian
	}
	if p.number(p.bytes(2, 2)) == bigVersion {
		p.word = 8
	}
	f := &File{source: source}
	seen := map[int64]bool{}
	for at := p.number(p.bytes(int64(p.word), int64(p.word))); at != 0 && !seen[at]; {
		if len(f.Pages) == maxPages {
			p.fail(Format.Unsupported("more than %d pages", maxPages))
		}
		seen[at] = true
		d, next := p.directory(at)
		if p.err != nil || len(d.entries) == 0 {
			break
		}
		if len(f.Pages) == 0 {
			f.description = d.text(tagDescription)
		}
		page := d.page()
		if p.err != nil {
			break
		}
		f.Pages = append(f.Pages, page)
		at = next
	}
	if len(f.Pages) == 0 {
		p.fail(Format.Damaged(media.NoOffset, "it has no pages"))
		return nil, p.err
	}
	f.Damage = p.err
	return f, nil
}
