package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/selection"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// arraysFlag is --arrays, which says how npy and npz files make records.
type arraysFlag struct {
	mode selection.ArrayMode
	used bool // an input has been read in that mode
}

func addArraysFlag(flags *pflag.FlagSet) *arraysFlag {
	f := new(arraysFlag)
	flags.Var(f, "arrays", "read npy and npz files in this `MODE`: whole, as one tensor, or rows, as a record for each row (default: guessed)")
	return f
}

func (f *arraysFlag) String() string { return string(f.mode) }
func (f *arraysFlag) Type() string   { return "string" }

func (f *arraysFlag) Set(text string) error {
	f.mode = selection.ArrayMode(text)
	if f.mode != selection.WholeArray && f.mode != selection.ArrayRows {
		return errors.New("it can be whole or rows")
	}
	return nil
}

// given returns the mode that the user chose, or "" if the flag was not given or the command does
// not have it.
func (f *arraysFlag) given() selection.ArrayMode {
	if f == nil {
		return ""
	}
	return f.mode
}

// apply returns the dataset in the chosen mode, or why it cannot be read so.
func (f *arraysFlag) apply(dataset *catalog.Dataset) (*catalog.Dataset, error) {
	if f.given() == "" {
		return dataset, nil
	}
	if dataset.Format == media.NPY && len(dataset.Files) > 1 {
		f.used = true
		if f.mode == selection.ArrayRows {
			return nil, errors.New("--arrays rows takes one file here; of several, each is one record")
		}
	}
	dataset = dataset.WithArrayMode(f.mode)
	_, choice := dataset.Arrays()
	if choice.Mode == "" {
		return dataset, nil
	}
	f.used = true
	if choice.Mode != f.mode {
		return nil, fmt.Errorf("--arrays %s is impossible, because %s", f.mode, choice.Reason)
	}
	return dataset, nil
}

// applyTo calls apply on an input's dataset. An error becomes the input's Problem.
func (f *arraysFlag) applyTo(in *explorer.Input) {
	if in.Dataset == nil {
		return
	}
	var err error
	in.Dataset, err = f.apply(in.Dataset)
	if err != nil {
		in.Problem = &catalog.Problem{Path: in.Path, Record: catalog.Nowhere, Offset: catalog.Nowhere, Kind: catalog.Unsupported, Cause: err.Error()}
	}
}

// checkUsed warns if the flag was given but had no effect.
func (f *arraysFlag) checkUsed(streams Streams) {
	if f.given() != "" && !f.used {
		streams.warn("--arrays had no effect: no npy or npz file was read as records")
	}
}

// openDataset makes one dataset of the inputs, in the mode of --arrays.
func (s Streams) openDataset(inputs []explorer.Input) (*catalog.Dataset, error) {
	dataset, err := explorer.Together(inputs)
	if err != nil {
		return nil, err
	}
	dataset, err = s.arrays.apply(dataset)
	if err == nil {
		s.noteGuess(dataset)
	}
	return dataset, err
}

// noteGuess tells a user who may expect rows that a matrix was taken for one tensor.
func (s Streams) noteGuess(dataset *catalog.Dataset) {
	arrays, choice := dataset.Arrays()
	if choice.Mode == selection.WholeArray && choice.Reason != "" && !choice.Fixed && len(arrays[0].Shape) > 1 {
		s.warn("%s: %s", dataset.Name, describeArrayChoice(choice))
	}
}

// describeArrayChoice states a choice, and how to get the other.
func describeArrayChoice(choice selection.ArrayChoice) string {
	if choice.Fixed || choice.Reason == "" {
		return choice.Sentence()
	}
	other := choice.Mode.Other()
	return fmt.Sprintf("%s For %s, give --arrays %s.", choice.Sentence(), other.Phrase(), other)
}

// shareArrayMode reports whether the inputs are all npy or npz files that are read in the same mode.
func shareArrayMode(inputs []explorer.Input) bool {
	modes := map[selection.ArrayMode]bool{}
	for _, in := range inputs {
		if in.Dataset == nil {
			return false
		}
		_, choice := in.Dataset.Arrays()
		modes[choice.Mode] = true
	}
	return len(modes) == 1 && !modes[""]
}
