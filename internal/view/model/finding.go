package model

// Report is a run's findings and output so far. Computing an element can add to it.
type Report struct {
	Findings []Finding
	Stdout   string
	Stderr   string   // what tf.print wrote
	NotRun   []Range  // model code and notebook magics, in order
	Missing  []string // paths, patterns and names that the user can bind
	Matches  []Match
	StandIns []StandIn
	Assumed  Assumed
	Outline  Outline
	Verdict  string
	Coverage string // what was and was not checked, in words
	// RanOutOfSteps says that the script would go further without the limits on steps.
	RanOutOfSteps bool
}

// Range is a stretch of a file, in the UTF-16 offsets that the editor counts.
type Range struct {
	File     string // a module's path, or empty for the script
	From, To int
}

// Match is a source that the script names but that is missing, and the files that were read
// instead.
type Match struct {
	Asked, Files string
	Bound        bool // by the user; otherwise by the tail of its path
}

// StandIn is something that was made up, because the real one is not here.
type StandIn struct {
	Name, What string
	Form       string // its dtype and shape, or its value; empty if the user cannot state another
	Source     string // what to bind files to; empty if files cannot replace it
	Problem    string // with what the user has stated
}

// The severities of a finding.
const (
	SeverityError     = "error"
	SeverityWarning   = "warning"
	SeverityUnchecked = "unchecked"
)

// Finding is something that the user should know about a place in the script.
type Finding struct {
	Rule, Severity string
	Message, Why   string
	Exception      string
	Origin         string // the data on which it happened
	Line           int    // from 1, or 0 if it has no place
	CellLine       string // such as "cell 3, line 2"; empty outside a notebook
	Range
	Calls []string
	Cause string // tells apart the errors of one place

	// Failures lists the first few records on which "Check all" met the error. FailureCount counts
	// them all.
	Failures     []string
	FailureCount int
	OnBatches    bool // see BatchHidesFailures
}

// FindingKey names one of a script's findings.
type FindingKey struct {
	Range
	Cause string
}

// Key returns what names the finding in requests and offers.
func (f Finding) Key() FindingKey { return FindingKey{f.Range, f.Cause} }

// BatchHidesFailures is the note shown with a list of failures that happened on whole batches.
const BatchHidesFailures = "A batch fails on its first bad record, so these batches may hold more."

// Offer is a repair for one finding, verified by rerunning the script, or else the reason why there
// is no repair.
type Offer struct {
	Finding     FindingKey
	Title, Note string // what is changed, and what that costs or assumes
	Safe        bool   // it keeps the values
	Changes     string // what it does to the values otherwise
	// Compared names the element that Before and After describe. It is empty if none is shown.
	Compared      string
	Before, After []string
	Source        string
	Diff          []string // unified, without its file names
	Modules       []Change
	Reason        string
}

// Change is a module as an Offer leaves it.
type Change struct {
	File, Before, Source string
	Diff                 []string
}
