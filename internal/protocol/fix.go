package protocol

// Fix looks for repairs of a script's errors.
const Fix Method[FixRequest, FixReply] = "fix"

// FixRequest names the run to repair.
type FixRequest struct {
	RunRequest
	Index int64 // of the element that is shown, whose errors count too
}

// FixReply is the script with every repair that passed a rerun.
type FixReply struct {
	Source  string
	Diff    []string // unified, without its file names; empty if nothing was repaired
	Repairs []Repair
	Reasons []string // why errors are left
}

// Repair says what was changed, and what that costs or assumes.
type Repair struct{ Title, Note string }
