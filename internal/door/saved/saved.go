// Package saved holds the formats that users keep: links, workspace files, the workspace that a reload restores, and the history of scripts.
// All must open in every later release, so a field is never renamed, and never changes its meaning.
//
//   - saved.go: what links and workspaces hold, and the workspace; link.go: links; archive.go: workspace files.
//   - history.go: the history; drafts.go: the lessons that the user is writing.
//   - records.go, pipeline.go: the views of those tabs; plots.go: how their plots are drawn; panes.go: the sizes of the panes.
package saved

import (
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/selection"
)

// version is that of what the browser stores.
const version = 1

// ErrNewer is the error for a version that this release does not know.
var ErrNewer = errors.New("it was made by a newer tensorloupe; reload the page to update it")

// State is the code, the view and the sources. Of the files, it holds only the text of those in the editor.
type State struct {
	Samples []string `json:"samples,omitempty"`
	URLs    []string `json:"urls,omitempty"`  // as typed, so perhaps patterns
	Files   []string `json:"files,omitempty"` // the names of dropped files; never in a link or a workspace file
	Dataset string   `json:"dataset,omitempty"`
	Tab     string   `json:"tab,omitempty"` // "records", "schema" or "pipeline"

	// Arrays has "whole" or "rows" for each npy or npz file whose mode the user has chosen.
	Arrays map[string]string `json:"arrays,omitempty"`
	// Regroupings are the user's merges and splits of datasets, in order.
	Regroupings []selection.Regrouping `json:"regroupings,omitempty"`

	Records  Records  `json:"records,omitzero"`
	Pipeline Pipeline `json:"pipeline,omitzero"`
	Lesson   Lesson   `json:"lesson,omitzero"`
}

// Lesson is a place in a lesson.
type Lesson struct {
	Name   string `json:"name,omitempty"`
	Step   int    `json:"step,omitempty"`
	Choice int    `json:"choice,omitempty"` // the prediction, from 1

	// Text is the Markdown of a lesson that is not the site's own. Such a lesson has no Name.
	Text string `json:"text,omitempty"`
	// URL is where to fetch Text, until that has been done.
	URL string `json:"url,omitempty"`
	// Editing says that Text is open in the lesson editor.
	Editing bool `json:"editing,omitempty"`
	// Draft is the ID under which the edits of Text are kept. It is never in a link or a workspace file.
	Draft int64 `json:"draft,omitempty"`
}

// portable leaves out what means something only in this browser.
func (s State) portable() State {
	s.Files = nil
	s.Lesson.Draft = 0
	return s
}

type workspace struct {
	Version int `json:"version"`
	State
}

// Workspace encodes a state for the browser's storage.
func Workspace(s State) string {
	encoded, _ := json.Marshal(workspace{version, s}) // every field can be encoded
	return string(encoded)
}

// ReadWorkspace decodes what Workspace gave, in this release or an earlier one.
func ReadWorkspace(text string) (State, error) {
	var w workspace
	err := json.Unmarshal([]byte(text), &w)
	switch {
	case w.Version > version:
		return State{}, ErrNewer
	case err != nil:
		return State{}, fmt.Errorf("it is damaged: %w", err)
	case w.Version < 1:
		return State{}, errors.New("it has no version")
	}
	return w.State, w.check()
}

// ArrayModes returns the valid entries of Arrays. A state that shows a later record or a search
// must have been saved while the file was read as rows. It therefore keeps that mode, even if the
// file would now be guessed to be one tensor.
func (s State) ArrayModes() map[string]string {
	modes := map[string]string{}
	r := s.Records
	showsRows := r.Record != nil && *r.Record > 0 || r.Search+r.Where+r.Sort != "" || s.Pipeline.Starter && s.Pipeline.Element > 0
	extension := strings.ToLower(path.Ext(s.Dataset))
	if showsRows && (extension == ".npy" || extension == ".npz") {
		modes[s.Dataset] = "rows"
	}
	for file, mode := range s.Arrays {
		if mode == "whole" || mode == "rows" {
			modes[file] = mode
		}
	}
	return modes
}

func (s State) check() error {
	p := s.Pipeline
	if p.Element < 0 || p.Step != nil && *p.Step < 0 || s.Records.Record != nil && *s.Records.Record < 0 || s.Lesson.Step < 0 || s.Lesson.Choice < 0 {
		return errors.New("it names a place below zero")
	}
	return nil
}
