package fix

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/check/explain"
	"github.com/tensorloupe/tensorloupe/internal/check/script"
	"github.com/tensorloupe/tensorloupe/internal/check/standin"
)

const (
	// maxChain is how many errors, each hidden by the one before, a fix may repair.
	maxChain = 8
	// maxRuns is how often the script may be run for one fix.
	maxRuns = 80
)

// proposal is a repair that has not been run.
type proposal struct {
	title, note string
	// changes says what the repair does to the values. It is empty for a safe one, which keeps them.
	changes string
	edits   []Edit
	promise promise
	// isGuess means that the proposal has failed if the same error message
	// remains on the same line, even though the code there has changed.
	isGuess bool
	// widens means that the proposal casts results whose dtype differs between
	// elements.
	widens bool
	// isWhole means that the proposal must pass by itself. If it leads to a new
	// error, trying a later proposal is better than repairing that error.
	isWhole bool
	// isProbe means that the proposal is no repair by itself, but leads to an error that can be repaired.
	isProbe bool
	// isChoice means that the repair of a warning is not clearly the one that is meant.
	// It is offered, but All does not apply it.
	isChoice bool
}

// promise is what a proposal claims about the values after the edit. When
// proposals are chained, the highest promise applies.
type promise uint8

const (
	sameValues    promise = iota // values that could be previewed and are not random stay the same
	provenValues                 // the proposal is a guess, and is accepted only if there are values to compare and they match
	newValues                    // the proposal deliberately reads the data differently
	changedValues                // the proposal is meant to change values, order or shapes, so only the findings are compared
)

// problem is an error or a warning in one version of the script.
type problem struct {
	*parsed
	finding.Finding
	session *session
	// reference is a run with the values that the function would give if it were wrapped.
	reference *outcome
	// obstacle explains why an applicable fixer could not propose anything.
	obstacle error
	proposed map[bool][]proposal // cached proposals, keyed by whether they wrap the function
}

// onData reports whether the error happens on an element, and not while tracing.
func (p *problem) onData() bool { return len(p.Origins) > 0 || p.Exception == "InvalidArgumentError" }

// session runs versions of one script, and caches their outcomes.
type session struct {
	ctx      context.Context
	options  Options
	outcomes map[string]*outcome
	modules  []script.File // as they were first read, in the order of their positions
	// watched holds the steps whose elements an earlier run computed. Later runs
	// compute them too, so that they can be compared.
	watched map[stepKey]bool
	runs    int
	// offersChoices allows the proposals that are marked isChoice.
	offersChoices bool
	// plan holds the stand-ins of the first run, so that every version of the script gets the same.
	plan *standin.Plan
}

func newSession(ctx context.Context, options Options) *session {
	if options.Elements <= 0 {
		options.Elements = DefaultElements
	}
	return &session{ctx: ctx, options: options, modules: slices.Clone(options.Edited), outcomes: map[string]*outcome{}, watched: map[stepKey]bool{}}
}

func (s *session) optionsFor(text string) script.Options {
	options := s.options.Options
	options.Source, options.Edited = s.split(text)
	options.Plan = s.plan
	options.Limits.IsBrief = true
	return options
}

func (s *session) start(text string) *script.Result {
	s.runs++
	result := script.Run(s.ctx, s.optionsFor(text))
	s.plan = cmp.Or(s.plan, result.Plan())
	return result
}

func (s *session) newProblem(text string, f finding.Finding) *problem {
	entry, _ := s.split(text)
	parsed := parseProgram(text, entry, s.run(text).modules, f.Span)
	if parsed == nil {
		return nil
	}
	return &problem{parsed: parsed, Finding: f, session: s, proposed: map[bool][]proposal{}}
}

// proposals returns the native repairs for the problem's rule or, if wrapping
// is true, the repairs that wrap its function in Python.
func (p *problem) proposals(wrapping bool) []proposal {
	if proposals, done := p.proposed[wrapping]; done {
		return proposals
	}
	fixers := fixersFor(p.Finding)
	if _, hasNoFiles := errors.AsType[*explain.NoFiles](p.Cause); wrapping && !hasNoFiles {
		fixers = []fixer{wrapFunction}
	}
	var proposals []proposal
	for _, propose := range fixers {
		proposals = append(proposals, propose(p)...)
	}
	p.proposed[wrapping] = proposals
	return proposals
}

// search looks for the fix of one finding.
type search struct {
	*session
	before *outcome
	root   *problem
}

// strategy says whether wrappers are tried for the original error (wrapFirst)
// and for the errors that it was hiding (wrapLater), and how many proposals may
// be chained.
type strategy struct {
	wrapFirst, wrapLater bool
	chain                int
}

// strategies are in order of preference: no wrapper, one wrapper, and whatever works.
var strategies = []strategy{
	{chain: maxChain},
	{wrapFirst: true, chain: 1},
	{wrapFirst: true, wrapLater: true, chain: maxChain},
	{wrapLater: true, chain: maxChain},
}

func (s *session) fix(before *outcome, f finding.Finding) (*Fix, error) {
	isWarning := f.Severity == finding.Warning
	if isWarning && offered[f.Rule] == nil {
		return nil, ErrNoFix
	}
	// A repair of a line that still fails cannot be tested, and would read as the cure.
	if isWarning && slices.ContainsFunc(before.errors, func(e finding.Finding) bool { return e.File == f.File && e.Line == f.Line }) {
		return nil, ErrLineFails
	}
	s.runs, s.outcomes = 0, map[string]*outcome{before.text: before}
	root := s.newProblem(before.text, f)
	if root == nil || f.Rule == rule.SyntaxError.ID {
		return s.untypeset(before, f)
	}
	if before.blocked(f) {
		return nil, ErrBlocked
	}
	ways := strategies
	if isWarning {
		ways = strategies[:1] // Running a function in Python is too high a price for a warning.
	}
	for _, how := range ways {
		if steps, text := (search{s, before, root}).extend(root, nil, how); steps != nil && s.ctx.Err() == nil {
			if before.isOnStandIn(f) {
				steps = append(steps, proposal{title: steps[0].title, note: standInNote})
			}
			return s.combine(steps, before.text, text), nil
		}
	}
	return nil, cmp.Or(s.ctx.Err(), root.obstacle, ErrNoFix)
}

// extend adds proposals to steps until the script passes, and returns them with its text.
func (s search) extend(p *problem, steps []proposal, how strategy) ([]proposal, string) {
	kinds := []bool{how.wrapFirst}
	if len(steps) > 0 {
		kinds = slices.Compact([]bool{false, how.wrapLater})
	}
	for _, wrapping := range kinds {
		for _, next := range p.proposals(wrapping) {
			if s.runs >= maxRuns || s.ctx.Err() != nil {
				return nil, ""
			}
			if next.isChoice && !s.offersChoices {
				p.obstacle = cmp.Or(p.obstacle, fmt.Errorf("%w: %s", ErrChoice, next.title))
				continue
			}
			after := s.run(p.edited(next.edits))
			tried := append(slices.Clip(steps), next)
			if after.interrupted && !s.before.interrupted || after.repeats(p) || after.dropsLone(s.before) || after.skips(next.edits, s.before) {
				continue
			}
			fresh := append(after.errorsBeyond(s.before, s.root.Finding), after.freshMisfits(s.before)...)
			if s.root.Severity == finding.Warning {
				fresh = append(fresh, after.warningsBeyond(s.before, s.root.Finding)...)
			}
			if len(fresh) == 0 && !next.isProbe && s.keepsValues(after, tried) {
				return tried, after.text
			}
			if len(fresh) == 0 || after.isAboutGuessedSizes(fresh[0]) || next.isWhole || len(tried) == how.chain || next.isGuess && fresh[0].Message == p.Message && fresh[0].Line == p.Line {
				continue
			}
			if hidden := s.newProblem(after.text, fresh[0]); hidden != nil {
				if all, text := s.extend(hidden, tried, how); all != nil {
					return all, text
				}
			}
		}
	}
	return nil, ""
}

func (s search) keepsValues(after *outcome, steps []proposal) bool {
	claim := slices.MaxFunc(steps, func(a, b proposal) int { return cmp.Compare(a.promise, b.promise) }).promise
	count := s.options.Elements
	if claim == changedValues {
		return after.hasElementsAs(s.before)
	}
	if claim == newValues {
		// Elements that could be computed before may change their layout, but not their numbers.
		isRandom := s.before.functionsDraw || after.functionsDraw
		return after.agrees(s.before, count, func(got, want *script.Element) bool { return isRandom || sameContent(got, want) })
	}
	want := s.before
	rejected := s.before.rejectedSteps(s.root.Finding)
	if !want.previews(rejected) {
		// The function also fails on eager tensors, so there is no preview to
		// compare with. Running it on arrays and strings may show the intended
		// values.
		s.root.proposals(true)
		want = cmp.Or(s.root.reference, want)
	}
	if claim == provenValues {
		return want.previews(rejected) && after.agrees(want, count, sameElement)
	}
	recasts := want != s.before || slices.ContainsFunc(steps, func(step proposal) bool { return step.widens })
	if after.agrees(want, count, sameElement) || recasts && after.agrees(want, count, sameNumbers) {
		return true
	}
	// A shuffle gives the same order in every run, so only random functions
	// justify different values.
	isRandom := want.functionsDraw || after.functionsDraw
	return isRandom && after.agrees(want, count, sameLayout)
}

// combine merges a chain of proposals into one Fix, whose edits turn before
// into after.
func (s *session) combine(steps []proposal, before, after string) *Fix {
	var titles, notes, changes []string
	for _, step := range steps {
		titles = appendNew(titles, step.title)
		notes = appendNew(notes, step.note)
		changes = appendNew(changes, step.changes)
	}
	for i := 1; i < len(titles); i++ {
		titles[i] = strings.ToLower(titles[i][:1]) + titles[i][1:]
	}
	fix := &Fix{Title: strings.Join(titles, "; "), Note: strings.Join(notes, " "), version: after}
	fix.Changes = strings.Join(changes, " ")
	fix.Safe = fix.Changes == "" && !slices.ContainsFunc(steps, func(step proposal) bool { return step.promise >= newValues })
	fix.Edits, fix.Modules = s.changes(before, after)
	return fix
}

// appendNew adds a text to a list, unless it is empty or already there.
func appendNew(texts []string, text string) []string {
	if text == "" || slices.Contains(texts, text) {
		return texts
	}
	return append(texts, text)
}
