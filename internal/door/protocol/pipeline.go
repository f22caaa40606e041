package protocol

import "github.com/tensorloupe/tensorloupe/internal/view/model"

// The methods for scripts.
const (
	Run     Method[RunRequest, model.Run]         = "run"
	Preview Method[PreviewRequest, model.Preview] = "preview"
	Check   Method[CheckRequest, model.Check]     = "check"
	// Progress says how far the script that is running has come.
	Progress Method[struct{}, model.Progress] = "progress"
	// Survey computes the first element of every dataset.
	Survey Method[RunID, model.Report] = "survey"
	// Seek finds the element on which a check failed, and SaveFailures writes the list of all
	// failures.
	Seek         Method[SeekRequest, model.FailurePlace] = "seek"
	SaveFailures Method[RunID, Download]                 = "saveFailures"
)

// RunID names a run.
type RunID struct{ Run int }

// RunRequest runs a script over the open files.
type RunRequest struct {
	Source    string
	Path      string // of the open file that Source came from, if any
	Arguments string // as typed
	Dataset   string // the selected one
	Edited    []Code // texts that take the place of open files
	Seed      uint64
	// Bindings maps sources that the script names, but that are missing, to the open files and
	// folders to read instead.
	Bindings map[string][]string
	// StandIns has the dtypes and shapes that the user states for stand-ins, by name.
	StandIns map[string]string
	// Unlimited lifts the limits on steps, so that only the user stops the script.
	Unlimited bool
	// Shown is the run whose steps are on screen. The engine keeps it
	// beside the new one, and lets go of all others.
	Shown int
	// OnScreen holds the runs of the previewed element and the pinned element, whose values the
	// engine must keep.
	OnScreen [2]int
}

// PreviewRequest asks for one element of one step.
type PreviewRequest struct {
	Run, Pipeline, Step int
	Index               int64
	Picked              model.Statement // the one whose value to show in full, if it has a name
	Draws               bool            // asks for several draws of the last random map
	// Has lists the Serial of each input element (Preview.Before) that the page already holds. The
	// reply omits their Values.
	Has [model.ShownParents]int
}

// CheckRequest continues the check of all of a step's elements for one time slice.
type CheckRequest struct {
	Run, Pipeline, Step int
	Start               bool // from the first element
}

// SeekRequest names one of an error's failures.
type SeekRequest struct {
	Run      int
	Pipeline int // the one to stay in, if it has the step
	Finding  model.FindingKey
	Number   int // from 0
}
