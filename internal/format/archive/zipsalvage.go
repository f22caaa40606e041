package archive

// A zip that was cut short has lost its directory, which is at its end. Each member also has a header of its own, so
// the members before the cut are found by walking from one to the next.

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// localHeader is the fixed part of a member's own header.
type localHeader struct {
	Signature               [4]byte
	Version, Flags, Method  uint16
	Time, Date              uint16
	CRC32, Stored, Size     uint32
	NameLength, ExtraLength uint16
}

const localHeaderSize = 30

// errLost ends the walk at a member that is not whole.
var errLost = errors.New("the member is not whole")

func salvageZip(ctx context.Context, file io.ReaderAt, size int64, budget *Budget) (*Listing, error) {
	listing := &Listing{Format: media.Zip}
	archive := &zipArchive{file: file}
	walk := &zipWalk{ctx: ctx, file: &readAhead{file: file}, size: size}
	for {
		at := walk.at
		header, start, err := walk.next()
		if errors.Is(err, errLost) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			listing.note(walk.describeLoss(at, header, len(listing.Members)))
			return listing, nil
		}
		if err == nil {
			err = budget.spend(header.Name, header.UncompressedSize64)
		}
		if err != nil {
			return nil, err
		}
		archive.add(listing, header, func() (int64, error) { return start, nil })
		if budget.MaxRead > 0 && walk.at > budget.MaxRead {
			listing.IsPartial = true
			listing.note(media.Zip.Damaged(size, "its directory is missing, so it may be cut short"))
			return listing, nil
		}
	}
}

type zipWalk struct {
	ctx      context.Context
	file     io.ReaderAt
	size, at int64
}

// describeLoss says how the walk ended. cut is the member that is not whole, if its name is known.
func (w *zipWalk) describeLoss(at int64, cut *zip.FileHeader, found int) error {
	kept := humanize.Counted(int64(found), "whole file")
	signature := make([]byte, len(directorySignature))
	_, _ = w.file.ReadAt(signature, at) // Past the end there is none.
	switch {
	case string(signature) == directorySignature:
		return media.Zip.Damaged(at, "its directory cannot be read; its %s could be found without it, and none is lost", kept)
	case cut != nil:
		return media.Zip.Damaged(at, "it is cut short inside %s, after %s; that file and any later ones are lost", cleanName(cut.Name), kept)
	}
	return media.Zip.Damaged(at, "it has no directory, and nothing can be read after %s; any later ones are lost", kept)
}

// next returns a member and the offset of its stored bytes. The header may come with an error.
func (w *zipWalk) next() (header *zip.FileHeader, start int64, err error) {
	if err := w.ctx.Err(); err != nil {
		return nil, 0, err
	}
	rest := io.NewSectionReader(w.file, w.at, w.size-w.at)
	var local localHeader
	if err := binary.Read(rest, binary.LittleEndian, &local); err != nil {
		return nil, 0, err
	}
	if string(local.Signature[:]) != localSignature {
		return nil, 0, errLost
	}
	variable := make([]byte, int(local.NameLength)+int(local.ExtraLength))
	if _, err := io.ReadFull(rest, variable); err != nil {
		return nil, 0, err
	}
	header = &zip.FileHeader{
		Name: string(variable[:local.NameLength]), Flags: local.Flags, Method: local.Method,
		CRC32: local.CRC32, CompressedSize64: uint64(local.Stored), UncompressedSize64: uint64(local.Size),
	}
	is64 := readSizes64(header, variable[local.NameLength:])
	start = w.at + localHeaderSize + int64(len(variable))
	const sizesFollow = 0x8
	if local.Flags&sizesFollow != 0 {
		return header, start, w.findDescriptor(header, start, is64)
	}
	if header.CompressedSize64 > uint64(w.size-start) {
		return header, start, errLost
	}
	w.at = start + int64(header.CompressedSize64)
	return header, start, nil
}

// readSizes64 takes the sizes from a header's zip64 field, and reports whether there is one.
func readSizes64(header *zip.FileHeader, extra []byte) bool {
	const zip64Tag = 1
	for len(extra) >= 4 {
		tag := binary.LittleEndian.Uint16(extra)
		field := extra[4:min(len(extra), 4+int(binary.LittleEndian.Uint16(extra[2:])))]
		if tag == zip64Tag && len(field) >= 16 {
			header.UncompressedSize64 = binary.LittleEndian.Uint64(field)
			header.CompressedSize64 = binary.LittleEndian.Uint64(field[8:])
			return true
		}
		extra = extra[4+len(field):]
	}
	return false
}

// findDescriptor completes the header of a member whose writer put the sizes after its bytes.
// The right signature is the one that states its own distance from start.
func (w *zipWalk) findDescriptor(header *zip.FileHeader, start int64, is64 bool) error {
	const longest, searched = 24, 16 << 10
	window := make([]byte, searched+longest)
	for from := start; from < w.size; {
		if err := w.ctx.Err(); err != nil {
			return err
		}
		n, err := w.file.ReadAt(window, from)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		found := bytes.Index(window[:min(n, searched+len(descriptorSignature)-1)], []byte(descriptorSignature))
		if found < 0 {
			from += searched
			continue
		}
		from += int64(found)
		stored := uint64(from - start)
		length := readDescriptor(header, window[found:n], is64 || stored >= math.MaxUint32)
		if length > 0 && header.CompressedSize64 == stored {
			w.at = from + length
			return nil
		}
		from++
	}
	return errLost
}

// readDescriptor copies a descriptor into the header. It returns its length, or 0 if it is cut short.
func readDescriptor(header *zip.FileHeader, descriptor []byte, is64 bool) (length int64) {
	order := binary.LittleEndian
	switch {
	case is64 && len(descriptor) >= 24:
		header.CompressedSize64 = order.Uint64(descriptor[8:])
		header.UncompressedSize64 = order.Uint64(descriptor[16:])
		length = 24
	case !is64 && len(descriptor) >= 16:
		header.CompressedSize64 = uint64(order.Uint32(descriptor[8:]))
		header.UncompressedSize64 = uint64(order.Uint32(descriptor[12:]))
		length = 16
	default:
		return 0
	}
	header.CRC32 = order.Uint32(descriptor[4:])
	return length
}
