package explorer

import (
	"context"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/container"
	"github.com/tensorloupe/tensorloupe/internal/data/flat"
	"github.com/tensorloupe/tensorloupe/internal/data/profile"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

const (
	// helpedBytes is the smallest dataset for which starting helpers is worth the time.
	helpedBytes = 16 << 20
	// unsplitBytes is the size limit for giving a helper a file that cannot be split into pieces.
	unsplitBytes = 32 << 20
	// pieceDistinct is the number of distinct records at which a piece ends. It limits a helper's
	// memory.
	pieceDistinct = 80_000
)

// A piece takes under a second. The first is small, so that the charts show at once.
var (
	usualPiece = PieceSize{Records: 250_000, Bytes: 64 << 20}
	firstPiece = PieceSize{Records: 20_000, Bytes: 4 << 20}
)

// Helpers call ProfilePiece on other cores, which share no memory with this one.
type Helpers interface {
	// Count returns the greatest number of helpers, and Free how many of them should be working
	// now.
	Count() int
	Free() int
	// GiveWay waits while there is more urgent work.
	GiveWay()
	// Profile asks a helper to profile a piece, and waits for the result.
	Profile(*PieceRequest) (*PieceProfile, error)
}

// PieceSize is how much of a file one piece takes.
type PieceSize struct{ Records, Bytes int64 }

// PieceRequest asks for the profile of some consecutive records of a file.
type PieceRequest struct {
	File   File
	Format media.Format
	From   catalog.Place
	// Most is roughly the number of records or bytes at which the piece ends, unless the file
	// cannot be split.
	Most PieceSize
	profile.Options
	profile.Sampling
}

// PieceProfile is the answer to a PieceRequest.
type PieceProfile struct {
	Profile model.Buffer `json:"-"`
	End     catalog.Place
	Last    bool
	Troubles
}

// ProfilePiece is the work of a helper. It keeps nothing, so any helper can take the next piece.
func ProfilePiece(ctx context.Context, request *PieceRequest) (*PieceProfile, error) {
	file := request.File
	stream := container.Streamer(request.Format).Resume(file.Path, file.Content, file.Size, request.From)
	made := &PieceProfile{}
	reader := flat.ReadStream(stream)
	reader.OnProblem = made.note
	p := profile.New(request.Options)
	p.SampleAs(request.Sampling)
	err := p.Read(ctx, reader, func() bool {
		end, canSplit := stream.End()
		full := reader.Records() >= request.Most.Records || end.Bytes-request.From.Bytes >= request.Most.Bytes || p.Distinct() >= pieceDistinct
		return full && canSplit
	})
	made.End, _ = stream.End()
	made.Profile = p.Pack()
	made.Last = reader.Done()
	return made, err
}

// helpedPass is a pass in which the helpers do the reading.
type helpedPass struct {
	*parallelRead
	turns
	Troubles

	helpers Helpers
	format  media.Format
	files   []File
	into    *profile.Profile

	// These are byte counts: of all the files, of the files that are fully merged, and of the
	// merged pieces of the next file.
	total, finished, partial int64
}

// newHelpedPass returns a pass that uses helpers, or nil if the dataset is better read without
// them.
func (e *Explorer) newHelpedPass(d *Dataset, into *profile.Profile) *helpedPass {
	helpers := e.options.Helpers
	if helpers == nil || helpers.Count() < 2 || d.Container.Streams == nil || len(d.Files) < 2 || d.Bytes < helpedBytes {
		return nil
	}
	p := &helpedPass{turns: turns{timeSlice: e.options.TimeSlice}, helpers: helpers, format: d.Format, into: into, total: d.Bytes}
	open := e.Files()
	for _, file := range d.Files {
		source, isOpen := open.sources[file.Path]
		if !isOpen || source.Remote || source.sample != "" || source.inside != nil {
			return nil
		}
		source.Path = file.Path
		p.files = append(p.files, source.File)
	}
	large := slices.IndexFunc(d.Files, func(f catalog.File) bool { return f.Size > unsplitBytes })
	if large >= 0 && !d.Container.Streams.Splits(d.Files[large]) {
		return nil
	}
	p.parallelRead = newParallelRead(len(p.files), helpers.Count(), p.planPiece)
	p.freeCores = helpers.Free
	p.giveWay = helpers.GiveWay
	return p
}

func (p *helpedPass) planPiece(number int, from catalog.Place) func() piece {
	request := &PieceRequest{File: p.files[number], Format: p.format, From: from, Most: usualPiece, Options: p.into.Options, Sampling: p.into.Sampling()}
	if p.into.Decode || number == 0 && from.Bytes == 0 {
		request.Most = firstPiece
	}
	return func() piece {
		made, err := p.helpers.Profile(request)
		if err != nil {
			return piece{err: err}
		}
		return piece{takeIn: func() { p.merge(request.File, made) }, bytes: len(made.Profile), end: made.End, last: made.Last}
	}
}

func (p *helpedPass) merge(file File, made *PieceProfile) {
	p.into.MergePacked(made.Profile)
	p.add(made.Troubles)
	p.partial = made.End.Bytes
	if made.Last {
		p.finished += file.Size
		p.partial = 0
	}
}

func (p *helpedPass) state() model.Pass {
	fraction := float64(p.finished+p.partial) / float64(p.total)
	return model.Pass{Read: p.into.Records(), Fraction: fraction, Done: p.done(), Warnings: p.warnings()}
}
