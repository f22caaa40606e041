package explorer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/base/source"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

const (
	maxFindings    = 100
	maxCalls       = 6
	listedOrigins  = 3
	listedFailures = 50
	maxOutputBytes = 50_000
)

// Report returns the run's findings and output so far, with positions in the UTF-16 offsets that
// the editor uses.
func (r *Run) Report() model.Report {
	report := model.Report{
		Stdout: clip(r.Stdout(), maxOutputBytes), Stderr: clip(r.Stderr(), maxOutputBytes),
		Missing: questions(r.Missing()), Matches: matched(r.Matches()), StandIns: r.standIns(),
		Assumed: r.assumed(), Verdict: r.Verdict(), Coverage: r.Coverage(), RanOutOfSteps: r.RanOutOfSteps(),
	}
	var findings []finding.Finding
	notRun := r.Magics()
	for _, f := range r.Findings() {
		if f.Rule == rule.NotRun.ID {
			notRun = append(notRun, f.Span)
		} else {
			findings = append(findings, f)
		}
	}
	report.Outline = r.outline(notRun, findings)
	report.NotRun = ranges(notRun, r.Files())
	// Errors come first, so that no number of other findings hides one.
	for _, errors := range []bool{true, false} {
		for _, f := range findings {
			if (f.Severity == finding.Error) == errors && len(report.Findings) < maxFindings {
				report.Findings = append(report.Findings, r.withFailures(f))
			}
		}
	}
	return report
}

// withFailures converts a finding to editor positions, and lists the first records on which a check
// ran into it.
func (r *Run) withFailures(f finding.Finding) model.Finding {
	placed := place(f, r.Files())
	failures := r.Failures(f)
	placed.FailureCount = len(failures)
	for _, failure := range failures[:min(len(failures), listedFailures)] {
		placed.Failures = append(placed.Failures, clip(failure.Place(), lineTextBytes))
	}
	placed.OnBatches = len(failures) > 0 && failures[0].MayHideOthers()
	return placed
}

// ranges sorts spans, and joins those that overlap.
func ranges(spans []source.Span, files *source.FileSet) (joined []model.Range) {
	slices.SortFunc(spans, func(a, b source.Span) int { return a.Start - b.Start })
	var file *source.File
	bytes, units := 0, 0
	advance := func(to int) int {
		if to > bytes {
			bytes, units = to, units+editorOffset(file.Text[bytes:], to-bytes)
		}
		return units
	}
	for _, span := range spans {
		if next := files.File(span.Start); next != file {
			file, bytes, units = next, 0, 0
		}
		offsets := file.Offsets(span)
		if offsets.Start >= bytes {
			joined = append(joined, model.Range{File: moduleName(file), From: advance(offsets.Start)})
		}
		joined[len(joined)-1].To = advance(offsets.End)
	}
	return joined
}

// moduleName returns the name by which the page knows a file. It is empty for the script.
func moduleName(file *source.File) string {
	if file.Base == 0 {
		return ""
	}
	return file.Name
}

func editorRange(span source.Span, files *source.FileSet) model.Range {
	file := files.File(span.Start)
	offsets := file.Offsets(span)
	return model.Range{File: moduleName(file), From: editorOffset(file.Text, offsets.Start), To: editorOffset(file.Text, offsets.End)}
}

func place(f finding.Finding, files *source.FileSet) model.Finding {
	placed := model.Finding{
		Rule: f.Rule, Severity: string(f.Severity), Message: f.Message, Why: f.Why, Exception: f.Exception,
		Origin: origins(f.Origins), Cause: cmp.Or(f.Signature, f.Rule),
	}
	if f.Span != (source.Span{}) || f.Severity == finding.Error {
		placed.Line, placed.Range = f.Line, editorRange(f.Span, files)
	}
	if f.Cell > 0 && placed.File == "" {
		placed.CellLine = fmt.Sprintf("cell %d, line %d", f.Cell, f.CellLine)
	}
	for i := len(f.Calls) - 2; i >= 0 && len(placed.Calls) < maxCalls; i-- {
		call, callee := f.Calls[i], f.Calls[i+1]
		where := fmt.Sprint("line ", call.Line)
		if cell, line := files.File(call.Span.Start).CellLine(call.Span.Start); cell > 0 {
			where = fmt.Sprintf("cell %d, line %d", cell, line)
		} else if call.File != f.File {
			where += " of " + cmp.Or(call.File, "the script")
		}
		if call.Line != callee.Line || call.File != callee.File {
			placed.Calls = append(placed.Calls, fmt.Sprintf("called from %s, in %s", where, call.Function))
		}
	}
	return placed
}

// editorOffset turns a byte offset into one in UTF-16 code units. The editor counts a CRLF as one.
func editorOffset(source string, offset int) (units int) {
	for _, r := range editorText(source[:min(offset, len(source))]) {
		units += utf16.RuneLen(r)
	}
	return units
}

func origins(all []finding.Origin) string {
	var names []string
	for _, origin := range all[:min(len(all), listedOrigins)] {
		names = append(names, origin.String())
	}
	if more := len(all) - listedOrigins; more > 0 {
		names = append(names, "and "+humanize.Grouped(int64(more))+" more")
	}
	return strings.Join(names, "; ")
}
