package labelled

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

const digits = "0123456789"

// The words that say what a folder or a file holds, and not which one it is.
var (
	mediaWords = wordSet("image images img imgs jpegimages pngimages leftimg8bit photos pictures frames rgb input inputs " +
		"original originals data audio clips wav wavs")
	maskWords = wordSet("mask masks label labels annotation annotations ann anns anno annot gt gts groundtruth truth seg segs " +
		"segmentation segmentations segmentationclass segmentationclassaug segmentationclasspng segmentationobject " +
		"trimap trimaps gtfine gtcoarse labelids pedmasks manual manual1 matte mattes")
	otherRoleWords = wordSet("xml xmls txt yolo voc bbox bboxes boxes dir ground jpg png 1st")
	// affixWords mark images and masks in some well-known datasets, but only in the names of files.
	affixWords = wordSet("l sat training test")
)

// splitNames gives the split that each word stands for.
var splitNames = map[string]string{
	"train": "train", "training": "train", "trainval": "trainval",
	"val": "val", "valid": "val", "validation": "val", "dev": "dev", "eval": "eval",
	"test": "test", "testing": "test", "unlabeled": "unlabelled", "unlabelled": "unlabelled",
}

var (
	joinedSplit = regexp.MustCompile(`(train|val|test)(annot|images|masks|labels)`)
	partedFold  = regexp.MustCompile(`fold[ _-](\d)`)
)

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func plainWords(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// wordsOf cuts a folder's path into words. "trainannot" is two of them, and "fold_1" is one.
func wordsOf(name string) []string {
	name = joinedSplit.ReplaceAllString(strings.ToLower(name), "$1 $2")
	return plainWords(partedFold.ReplaceAllString(name, "fold$1"))
}

// splitNamed returns the split that a word such as "valid", "train2017" or "fold3" stands for, or "".
func splitNamed(word string) string {
	letters := strings.TrimRight(word, digits)
	if letters == "fold" && letters != word {
		return word
	}
	return splitNames[letters]
}

// splitIn returns the last split that a path mentions, or "".
func splitIn(name string) string {
	for _, word := range slices.Backward(wordsOf(name)) {
		if split := splitNamed(word); split != "" {
			return split
		}
	}
	return ""
}

func isRoleWord(word string) bool { return mediaWords[word] || maskWords[word] || otherRoleWords[word] }

func countIn(words []string, set map[string]bool) (count int) {
	for _, word := range words {
		if set[word] {
			count++
		}
	}
	return count
}

// holds returns the kind of media that a file's name promises, or 0.
func holds(name string) media.Content {
	content := media.ByExtension(catalog.Extension(name)).Holds()
	if content != media.Picture && content != media.Sound {
		return 0
	}
	return content
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// stemOf returns what "Cat.JPG", "cat.xml" and "cat.jpg.xml" have in common.
func stemOf(name string) string {
	stem := withoutExtension(strings.ToLower(path.Base(name)))
	if holds(name) == 0 && holds(stem) != 0 {
		return withoutExtension(stem)
	}
	return stem
}

// coreOf returns what "image_07.jpg", "07_mask.png" and "gt07.png" have in common.
func coreOf(name string) string {
	var core []string
	for _, word := range plainWords(stemOf(name)) {
		letters := strings.TrimRight(word, digits)
		switch {
		case isRoleWord(word) || affixWords[word]:
		case isRoleWord(letters):
			core = append(core, word[len(letters):])
		default:
			core = append(core, word)
		}
	}
	return strings.Join(core, " ")
}

// withSlashes spells a path from an annotation as ours are spelled.
func withSlashes(name string) string { return strings.ReplaceAll(name, `\`, "/") }
