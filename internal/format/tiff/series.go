package tiff

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
)

// Series is the pages that resemble the first one, which tifffile reads as one array. The others
// are thumbnails, masks and smaller copies.
type Series struct {
	Pages []*Page
	// Lead is the shape over which the pages are laid out. It is empty for one page.
	Lead []int
	// Written is the shape of the array, if tifffile wrote the file.
	Written []int
	// Others counts the pages that are left out.
	Others int
	// Height is that of the pages, or less if only the top of the first one is there.
	Height int
	// Damage says what is lost, if anything.
	Damage error

	file *File
}

// Series returns the first series.
func (f *File) Series() *Series {
	first := f.Pages[0]
	s := &Series{Height: first.Height, Damage: f.Damage, file: f}
	for _, p := range f.Pages {
		if p.resembles(first) {
			s.Pages = append(s.Pages, p)
		}
	}
	s.Others = len(f.Pages) - len(s.Pages)
	s.arrange(f.description)
	whole := slices.IndexFunc(s.Pages, func(p *Page) bool { return p.intactRows(f.source.Size) < p.Height })
	switch {
	case whole == 0:
		s.Height = first.intactRows(f.source.Size)
		s.Damage = Format.Damaged(f.source.Size, "the file is cut short: it holds %d of %d rows", s.Height, first.Height)
		s.Pages, s.Lead, s.Written = s.Pages[:1], nil, nil
	case whole > 0:
		s.Damage = Format.Damaged(f.source.Size, "the file is cut short: it holds %d of %d pages", whole, len(s.Pages))
		s.Pages, s.Lead, s.Written = s.Pages[:whole], withoutOnes(whole), nil
	}
	return s
}

func withoutOnes(sizes ...int) []int {
	return slices.DeleteFunc(sizes, func(size int) bool { return size == 1 })
}

// arrange takes the shape from the first page's description, if that fits the pages.
func (s *Series) arrange(description string) {
	first := s.Pages[0]
	s.Lead = withoutOnes(len(s.Pages))
	lead, written := statedShape(description, first)
	count := 1
	for _, size := range lead {
		if size < 1 || size > maxPages/count {
			return
		}
		count *= size
	}
	// ImageJ and tifffile may write one directory, and the pixels of all pages in a row.
	isOneRun := len(s.file.Pages) == 1 && first.compression == uncompressed && len(first.offsets) == 1 && !strings.Contains(description, "<OME")
	for n := len(s.Pages); isOneRun && n < count; n++ {
		next := *first
		next.offsets = []int64{first.offsets[0] + int64(n)*first.sizes[0]}
		s.Pages = append(s.Pages, &next)
	}
	if count <= len(s.Pages) && (lead != nil || written != nil) {
		s.Others += len(s.Pages) - count
		s.Pages, s.Lead, s.Written = s.Pages[:count], lead, written
	}
}

// statedShape reads the descriptions of tifffile, ImageJ and OME-TIFF. lead is nil for any other.
func statedShape(description string, p *Page) (lead, written []int) {
	switch {
	case strings.HasPrefix(description, "{"):
		var stated struct{ Shape []int }
		if json.Unmarshal([]byte(description), &stated) != nil || len(stated.Shape) > 16 {
			return nil, nil
		}
		for axis := range stated.Shape {
			rest := withoutOnes(slices.Clone(stated.Shape[axis:])...)
			isPage := slices.Equal(rest, withoutOnes(p.Height, p.Width, p.Samples)) || slices.Equal(rest, withoutOnes(p.Samples, p.Height, p.Width))
			if isPage && stated.Shape[axis] != 1 {
				return stated.Shape[:axis], stated.Shape
			}
		}
	case strings.HasPrefix(description, "ImageJ="):
		size := func(name string) int { return numberAfter(description, "\n"+name+"=") }
		channels := size("channels")
		if channels == p.Samples {
			channels = 1
		}
		lead = withoutOnes(size("frames"), size("slices"), channels)
		if len(lead) == 0 {
			return append([]int(nil), withoutOnes(size("images"))...), nil
		}
	case strings.Contains(description, "<OME"):
		_, order, _ := strings.Cut(description, ` DimensionOrder="XY`)
		for _, axis := range slices.Backward([]byte(order[:min(len(order), 3)])) {
			size := numberAfter(description, " Size"+string(rune(axis))+`="`)
			if axis == 'C' {
				size = max(size/p.Samples, 1)
			}
			lead = append(lead, size)
		}
		lead = withoutOnes(lead...)
	}
	return lead, nil
}

// numberAfter returns the number that follows the first key in a text, or 1.
func numberAfter(text, key string) int {
	_, rest, _ := strings.Cut(text, key)
	number, err := strconv.Atoi(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))])
	if err != nil {
		return 1
	}
	return number
}

// Shape returns Lead, and then the height, the width and the samples.
func (s *Series) Shape() []int {
	return slices.Concat(s.Lead, []int{s.Height, s.Pages[0].Width, s.Pages[0].Samples})
}

// Decode returns the stored values, in Shape.
func (s *Series) Decode() (*tensor.Tensor, error) { return s.decode(s.Pages, s.Shape()) }

// rows decodes [from, to) along the first axis of Lead.
func (s *Series) rows(from, to int) (*tensor.Tensor, error) {
	shape := s.Shape()
	to = min(max(to, 0), shape[0])
	from = min(max(from, 0), to)
	each := len(s.Pages) / shape[0]
	shape[0] = to - from
	return s.decode(s.Pages[from*each:to*each], shape)
}

func (s *Series) decode(pages []*Page, shape []int) (*tensor.Tensor, error) {
	pixels, err := s.file.stack(pages, s.Pages[0], s.Height)
	if err != nil {
		return nil, err
	}
	return pixels.Reshape(shape...), nil
}
