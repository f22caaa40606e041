package script

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/graph"
)

// Findings returns all that is known so far, in the order of the script.
// Computing elements can add to it.
func (r *Result) Findings() []finding.Finding { return r.onceEach(r.EveryFinding()) }

// EveryFinding is Findings with a finding for each use of what is missing or unsupported.
func (r *Result) EveryFinding() []finding.Finding {
	if r.run != nil {
		r.addRejections()
		r.addUsageErrors()
		for _, gap := range r.run.Gaps {
			if gap.Unparsed {
				continue
			}
			if !gap.Internal && r.run.IsModelCode(gap) {
				r.run.NotRun[gap.Span] = true
			} else if !r.isAboutMadeUpPath(gap) {
				r.add(gapFinding(r.inUsersWords(gap)))
			}
		}
		for span := range r.run.NotRun {
			r.add(rule.NotRun.Finding(span, "model and training code is not run"))
		}
	}
	findings := append([]finding.Finding{}, r.findings...)
	for i, failures := range r.failures.byFinding {
		findings[i].Message += tally(failures)
	}
	slices.SortStableFunc(findings, func(a, b finding.Finding) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
	return findings
}

func (r *Result) addRejections() {
	for _, trace := range r.run.Traces {
		if trace.Error != nil {
			f := r.rejectionOf(trace)
			if r.isKnownRejection(trace, f) {
				r.rejected[f.Span] = true
				continue
			}
			f = r.judged(f, nil)
			r.rejected[f.Span] = r.rejected[f.Span] || f.Severity == finding.Error
			r.add(f)
		}
	}
}

func (r *Result) rejectionOf(trace *tf.Trace) finding.Finding {
	f, _ := plainFinding(trace.Error)
	explanation := r.explainRejection(trace, f.Span).Explain(f.Origins)
	f.Rule = explanation.Rule.ID
	return r.explained(f, trace.Error, explanation, trace, nil)
}

const (
	// maxCauses is how many errors one place may have. Any further causes are reported together, as one more error.
	maxCauses   = 10
	otherCauses = "other causes"
)

// findingKey is equal for findings that are duplicates of one another.
type findingKey struct {
	span    source.Span
	isError bool
	text    string
}

// keyOf returns a finding's key. A span that TensorFlow would reject while
// tracing gets a single error. Any other span gets one error for each cause.
func (r *Result) keyOf(f finding.Finding) findingKey {
	switch {
	case f.Rule == rule.TensorAsText.ID: // This error recurs wherever the dataset is read, so the key omits the span.
		return findingKey{isError: true, text: f.Signature}
	case f.Rule == rule.Limit.ID, f.Rule == rule.StandInMisfit.ID: // Their messages vary with the budget and with the element.
		return findingKey{span: f.Span, text: f.Rule}
	case f.Severity != finding.Error:
		return findingKey{span: f.Span, text: f.Message}
	case r.rejected[f.Span]:
		return findingKey{span: f.Span, isError: true}
	}
	key := findingKey{span: f.Span, isError: true, text: f.Signature}
	if _, seen := r.recorded[key]; !seen && r.causes[f.Span] >= maxCauses {
		key.text = otherCauses
	}
	return key
}

// indexOf returns the position in r.findings of f, or of the earlier finding that it repeats. f must have been added.
func (r *Result) indexOf(f finding.Finding) int { return r.recorded[r.keyOf(f)] }

// add records a finding, unless it repeats an earlier one, and returns whichever is recorded.
func (r *Result) add(f finding.Finding) finding.Finding {
	key := r.keyOf(f)
	if i, seen := r.recorded[key]; seen {
		return r.findings[i]
	}
	if key.isError {
		r.causes[f.Span]++
	}
	if key.text == otherCauses {
		f.Message = "this line fails for further reasons, such as: " + f.Message
		f.Why = fmt.Sprintf("This line has more than %d kinds of error, so the rest are reported together. Repair the others, and check again.", maxCauses)
	}
	r.recorded[key] = len(r.findings)
	f.Locate(r.files)
	r.findings = append(r.findings, f)
	return f
}

// report returns the finding for what ended a run or an iteration, and records it.
func (r *Result) report(err error) finding.Finding { return r.reportFor(nil, err) }

// reportFor is report for an attempt to compute a step's element.
func (r *Result) reportFor(attempted *Step, err error) finding.Finding {
	r.addRejections()
	f := r.withCause(r.judged(r.describe(err, attempted), attempted), attempted)
	if trace := r.miscalledTrace(f); trace != nil {
		f = r.rejectionOf(trace)
	}
	if f.Rule == rule.Cancelled.ID && r.Pipelines != nil || f.Span == (source.Span{}) && f.Rule == rule.MissingData.ID {
		f.Locate(r.files) // Neither says anything new about the script, so it is not recorded.
		return f
	}
	standing := r.add(f)
	if f.Severity != finding.Error || r.rejected[f.Span] {
		return standing
	}
	// The recorded finding may be about another element, with other values in its message.
	f.Locate(r.files)
	return f
}

func (r *Result) describe(err error, attempted *Step) finding.Finding {
	switch err := err.(type) { //nolint:errorlint // These come from Try and Catch, unwrapped; they wrap one another.
	case *python.Exception:
		return r.exceptionFinding(err, attempted)
	case *python.Gap:
		if err == r.run.Unreached {
			f := rule.MissingData.Finding(source.Span{},
				"the script's error stops Python before it makes this step, so it has no elements. Earlier steps do.")
			f.Cause = err
			return f
		}
		if err.Unparsed {
			return rule.MissingData.Finding(source.Span{}, "this has no values, because "+r.describeCause(err))
		}
		if err == r.run.Vague() {
			return rule.MissingData.Finding(source.Span{}, "this depends on a value that could not be computed")
		}
		return gapFinding(err)
	case *python.Halt:
		if err.Limit == python.Cancelled {
			return rule.Cancelled.Finding(err.Span, err.Message)
		}
		return r.limitFinding(err)
	case *graph.Error:
		// The engine raises it as the script's own loop over the dataset would.
		f := r.describe(r.thread.Try(func() {
			defer r.run.RaiseFailure()
			panic(err)
		}), attempted)
		if f.Span == (source.Span{}) && err.Err.Code != tensor.Missing {
			f.Span = err.Site.Span()
		}
		if f.Origins == nil && f.Severity == finding.Error {
			f.Origins = err.Origins
		}
		return f
	}
	return rule.Unsupported.Finding(source.Span{}, err.Error())
}

func (r *Result) exceptionFinding(exception *python.Exception, attempted *Step) finding.Finding {
	f, explanation := plainFinding(exception)
	return r.explained(f, exception, explanation, nil, attempted)
}

// plainFinding returns the finding for an exception, and the explanation that its cause has by itself.
func plainFinding(exception *python.Exception) (finding.Finding, rule.Explanation) {
	general := rule.Exception
	calls := tf.SiteOf(exception.Traceback)
	var origins []finding.Origin
	// The failure of a recorded op belongs to the line that recorded it, not to the loop that met it.
	if failure, ok := exception.Origin.(*graph.Error); ok && len(failure.Site) > 0 { //nolint:errorlint // Only the direct origin counts.
		general = rule.RunTimeError
		calls = slices.Clone(failure.Site)
		origins = failure.Origins
	}
	explanation := explainAnywhere(exception, origins)
	if explanation.Why == "" {
		explanation = general.Explain(origins)
	}
	f := explanation.Rule.Finding(calls.Span(), exception.Message)
	f.Exception = exception.Type().Name
	f.Calls = calls
	f.Origins = origins
	f.Cause = exception.Origin
	f.Signature = signatureOf(exception, f.Rule)
	return f, explanation
}

// printedTensor matches the result of calling str on a symbolic tensor, which
// can end up in a file path by mistake.
var printedTensor = regexp.MustCompile(`Tensor\("[^"]+:\d+", `)

func gapFinding(gap *python.Gap) finding.Finding {
	span := gap.Span
	if gap.Cause != python.CauseMissing {
		what := strings.NewReplacer("tensorflow.", "tf.", "numpy.", "np.").Replace(gap.What)
		f := rule.Unsupported.Finding(span, what+" is not supported")
		f.Why = "This is a gap in tensorloupe, not a fault in your code. Only what depends on this value goes unchecked."
		if gap.Internal {
			f.Cause = finding.ErrCrash
		}
		return f
	}
	if gap.Argument {
		return argumentFinding(gap)
	}
	path := gap.What
	if gap.Exception == nil || !printedTensor.MatchString(path) {
		f := rule.MissingData.Finding(span, path+" is not here")
		f.Why = "The code that uses it is still checked, but not on your data. Add the data, or define the name."
		return f
	}
	f := rule.TensorAsText.Finding(span, "there is no file "+path)
	f.Signature = f.Message
	f.Exception = gap.Exception.Type().Name
	if python.IsInstance(gap.Exception, python.FileNotFoundError) {
		f.Exception = "StagingError" // AutoGraph cannot re-create an OSError, so it raises this instead.
	}
	return f
}
