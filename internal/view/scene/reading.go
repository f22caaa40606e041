package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

// The keys of a reading.
const (
	keyAs       = "as"
	keyEncoding = "encoding"
	keyDType    = model.ReadDType
	keyShape    = model.ReadShape
	keyEndian   = "endian"
	keySkip     = "skip"
	keyRate     = "rate"
	keyOrder    = "order"
	keyUnits    = "units"
	keyOver     = "over"
	keyNames    = model.ReadNames
)

// nothing is the choice of no image, or of no class names.
const nothing = "none"

// choose offers a setting, and returns what the user has set it to, or else the guess.
func (it *Item) choose(key, guess string, choices ...string) string {
	value, set := it.Reading[key]
	if set && choices != nil && !slices.Contains(choices, value) {
		it.refuse("%s can be %s, not %q", key, strings.Join(choices, ", "), value)
		set = false
	}
	if !set {
		value = guess
	}
	it.Settings = append(it.Settings, model.Setting{Key: key, Value: value, Choices: choices})
	return value
}

// chooseNumber is choose for a whole number. An empty text stands for 0.
func (it *Item) chooseNumber(key string, guess, limit int) int {
	shown := ""
	if guess > 0 {
		shown = strconv.Itoa(guess)
	}
	text := strings.TrimSpace(it.choose(key, shown))
	n, err := strconv.Atoi(text)
	if text != "" && (err != nil || n < 0 || n > limit) {
		it.refuse("%s must be a whole number from 0 to %d, not %q", key, limit, text)
		return guess
	}
	return n
}

// chooseShape is choose for a shape that holds count values. The result may have one -1.
func (it *Item) chooseShape(guess []int, count int) []int {
	shown, _ := resolve(guess, count)
	text := it.choose(keyShape, shapeText(shown))
	if _, set := it.Reading[keyShape]; !set {
		return guess
	}
	shape, err := parseShape(text)
	if err == nil {
		_, err = resolve(shape, count)
	}
	if err != nil {
		it.refuse("%v", err)
		return guess
	}
	return shape
}

// refuse records why a setting or the metadata could not be applied to the item. Only the first reason is kept.
func (it *Item) refuse(format string, args ...any) {
	if it.Problem == "" {
		it.Problem = fmt.Sprintf(format, args...)
	}
}

func shapeText(shape []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(shape), "[]"), " ", ", ")
}

// parseShape reads "28, 28, -1", also in brackets or as "28x28".
func parseShape(text string) (shape []int, err error) {
	const maxRank = 16
	for _, word := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("[](),x×* \t\u00a0", r) }) {
		size, err := strconv.Atoi(word)
		if word == "None" || word == "?" {
			size, err = -1, nil
		}
		if err != nil || size < -1 || len(shape) == maxRank {
			return nil, fmt.Errorf("%q is not a shape: write up to %d sizes such as 28, 28, -1", text, maxRank)
		}
		shape = append(shape, size)
	}
	return shape, nil
}

// resolve fills in any -1, so that the shape holds count values.
func resolve(shape []int, count int) ([]int, error) {
	known, open := 1.0, slices.Index(shape, -1)
	for i, size := range shape {
		if i != open {
			known *= float64(size)
		}
	}
	resolved := slices.Clone(shape)
	if open >= 0 && known >= 1 && known <= float64(tensor.MaxBytes()) {
		resolved[open] = count / int(known)
		known *= float64(resolved[open])
	}
	if slices.Contains(resolved, -1) || known != float64(count) {
		return []int{count}, fmt.Errorf("the shape [%s] does not fit %s", shapeText(shape), humanize.Counted(int64(count), "value"))
	}
	return resolved, nil
}
