// Package webdataset knows the WebDataset convention: a tar in which the consecutive files of one base name, such as
// 007.jpg and 007.cls, are one sample.
package webdataset

import (
	"archive/tar"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/format/archive"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// Format is the name of the format.
const Format media.Format = "webdataset"

// KeyField is the name under which a sample has its key.
const KeyField = "__key__"

// HoldsInteger reports whether a sample's file is a number in decimal digits, by the extensions that the webdataset library reads so.
func HoldsInteger(field string) bool {
	return slices.Contains([]string{".cls", ".cls2", ".class", ".count", ".index", ".inx", ".id"}, path.Ext("."+field))
}

// SplitName returns the key of a file's sample, and the file's name in that sample: all after the first dot of its base name, in lower case.
// ok is false for a file that is part of no sample, such as README, .DS_Store or __meta__/info.json.
func SplitName(name string) (key, field string, ok bool) {
	folder, base := path.Split(name)
	stem, extension, hasDot := strings.Cut(base, ".")
	top, _, _ := strings.Cut(name, "/")
	isMeta := strings.HasPrefix(top, "__") && strings.HasSuffix(top, "__")
	return folder + stem, strings.ToLower(extension), hasDot && stem != "" && !isMeta
}

// Is looks no further than this into a tar.
const (
	sampledFiles = 32
	sampledBytes = 1 << 20
	leastFiles   = 4
	maxInflated  = 32 << 20
)

var (
	// ownDatasets are the extensions of files that are datasets themselves, or that describe one.
	ownDatasets = regexp.MustCompile(`(^|\.)(xml|csv|tsv|jsonl|parquet|tfrecords?|tfrec|record|tar|tgz|zip|py|ipynb|md)($|-)`)
	// yoloLine starts a text file of boxes, which lies beside its image as a caption would.
	yoloLine = regexp.MustCompile(`^\d+( [\d.e-]+){4}`)
)

// Is reports whether a tar is a WebDataset, by its first files. Nothing marks one: it is a tar of samples with several
// parts, or a numbered shard of loose files of one kind.
func Is(name string, file io.ReaderAt, size int64) bool {
	files, hasFolders := firstFiles(file, size)
	parts := map[string]int{} // by key
	previous := ""
	for _, f := range files {
		if ownDatasets.MatchString(f.field) || f.isBoxes || f.key != previous && parts[f.key] > 0 {
			return false
		}
		parts[f.key]++
		previous = f.key
	}
	if 4*len(files) >= 5*len(parts) && len(files) > 1 {
		return true
	}
	differs := func(f sampleFile) bool { return f.field != files[0].field || path.Dir(f.key) != path.Dir(files[0].key) }
	if len(files) < 2 || slices.ContainsFunc(files, differs) {
		return false
	}
	// These kinds of file also make ordinary folders, as of photographs or of reviews.
	extension := path.Ext("." + files[0].field)
	if media.ByExtension(extension) != media.Unknown {
		return !hasFolders && strings.ContainsAny(path.Base(name), "0123456789")
	}
	return !hasFolders || extension != ".txt" && extension != ".json"
}

type sampleFile struct {
	key, field string
	isBoxes    bool
}

func firstFiles(file io.ReaderAt, size int64) (files []sampleFile, hasFolders bool) {
	reader := archive.OpenTar(file, size)
	budget := archive.NewBudget(size)
	if reader.IsGzipped() { // Passing over a file means inflating it.
		budget = archive.BudgetOf(maxInflated)
	}
	for range 4 * sampledFiles {
		if len(files) == sampledFiles || len(files) >= leastFiles && reader.Reached() > sampledBytes {
			break
		}
		entry, err := reader.Next(budget)
		if err != nil {
			break
		}
		hasFolders = hasFolders || entry.Typeflag == tar.TypeDir
		key, field, ok := SplitName(entry.Path)
		if ok && entry.IsFile() {
			files = append(files, sampleFile{key, field, field == "txt" && startsWithBox(reader, entry)})
		}
	}
	return files, hasFolders
}

func startsWithBox(reader *archive.TarReader, entry archive.Entry) bool {
	start := make([]byte, min(entry.Size, 128))
	n, _ := reader.Content.ReadAt(start, entry.Offset) // What cannot be read is no box.
	return yoloLine.Match(start[:n])
}
