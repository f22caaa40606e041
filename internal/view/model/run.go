package model

// Run is the outcome of a script.
type Run struct {
	Report
	Run         int // 0 if the script made no dataset or was stopped: there is nothing to preview
	ID          int // names the run in questions about its variables, even if Run is 0
	Pipelines   []Pipeline
	Default     int // the pipeline to show first
	Figures     []*Figure
	MoreFigures int      // those that are not kept
	Unapplied   string   // names the styling that the figures lack
	Tables      []*Sheet // that the script has shown
	MoreTables  int
	// UsesSelection says that the script is a map function by itself, which runs on the selected dataset.
	UsesSelection bool
}

// HasOutput reports whether the script has shown a figure or a table.
func (r *Run) HasOutput() bool { return r.Figures != nil || r.Tables != nil }

// Pipeline is a dataset that the script made.
type Pipeline struct {
	Name  string
	Steps []Step
	// Called says which call was made for the user to get it, if the script itself made none.
	Called string
}

// Step is one source or transformation of a pipeline.
type Step struct {
	Operation, Label string
	File             string // as in Range
	Line             int
	Spec             string
	Eager            bool  // TensorFlow would reject it, so it is previewed on real values
	OwnDraws         bool  // its random draws are ours, not TensorFlow's
	StandIn          bool  // something made up has gone into it, if only a batch size
	MadeUp           bool  // its values come from a stand-in
	MachineOrder     bool  // TensorFlow's order depends on the machine
	Count            int64 // of elements; negative if unknown or endless
	Batched          bool  // its elements are batches
	Endless          bool  // it is known to have no end
}

// ShownParents is how many of the elements behind a batch are shown.
const ShownParents = 3

// Preview is an element beside those that it was made from.
type Preview struct {
	Report
	After      *Element // nil if the step has no such element, or Finding stopped it
	Before     []*Element
	Parents    int // how many there are: Before holds only the first few
	Finding    *Finding
	Lines      []Line
	Picked     *Element // the value of the statement that was asked for, if it made one
	PickedLine int      // which of Lines that is, from 1
	OwnDraws   bool     // computing the steps up to this one has made random draws that are ours
	Draws      *Element
	Graph      string // the step's traced function
}

// Element is one element of a step.
type Element struct {
	Serial int    // of one of Before: the same for as long as it is drawn the same
	Origin string // file and record
	Values []*Value
}

// Line is the value that one statement made on the way to the previewed element.
type Line struct {
	Range        // of the statement
	Number  int  // from 1
	Once    bool // made while tracing, and so the same for every element
	Name    string
	Brief   string
	Summary string
	Thumb   Cell
}

// Statement returns what names the line.
func (l Line) Statement() Statement { return Statement{l.File, l.From, l.Name} }

// Statement names a Line in every element that has it.
type Statement struct {
	File string
	From int
	Name string
}

// Check says how far a check of all elements has come.
type Check struct {
	Report
	Checked int64
	Done    bool
	Whole   bool // it is done because the step has no more elements
}

// FailurePlace is where a preview meets a failure that a check has found.
type FailurePlace struct {
	Pipeline, Step int
	Index          int64 // negative if it does not
	Place, Message string
}

// ElementPlace names an element to preview.
type ElementPlace struct {
	Pipeline string
	Step     int
	Index    int64
}

// Progress says how far a script's long work has come.
type Progress struct {
	File        string // empty for the script itself
	Line        int    // 0 if none of the user's code is running
	Done, Total int    // the turns of the outermost loop whose length is known, or zeros
}
