// Package marking grades the answer to a lesson's task by what it does, not by
// how it is written.
//
//   - marking.go: running the answer and the solution, and comparing their
//     elements.
//   - random.go, sample.go: comparing many random draws, for tasks whose values
//     are random.
//   - split.go: comparing the parts of a split, in any order.
//   - review.go: telling a lesson's author what is wrong with a task.
package marking

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/check/script"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

const (
	comparedElements = 8
	// tolerance is how far floats may differ, as a fraction of the tensor's
	// largest magnitude.
	tolerance = 1e-4

	noDataset = "The script must leave its dataset in ds."
)

// errNoElements is the error for a solution that nothing can be compared with.
var errNoElements = errors.New("the lesson's own solution gives no elements; its data may not be open")

// outcome is what a script did.
type outcome struct {
	findings []finding.Finding
	hasDS    bool
	elements [][]element.Leaf
	outputs  []tf.Output // of the model that is fitted on ds
	parts    []part      // of a split, in place of ds
}

func run(ctx context.Context, files fs.FS, source string, task model.Solution) (o outcome) {
	result := script.Run(ctx, script.Options{Source: source, Files: files, NoStandIns: true, Limits: script.Limits{IsBrief: true}})
	defer result.Close()
	for _, name := range task.Split {
		o.parts = append(o.parts, readPart(ctx, result, name))
	}
	pipeline := result.Pipeline("ds")
	o.hasDS = pipeline != nil
	if o.hasDS && task.Split == nil {
		o.elements = firstElements(ctx, result, pipeline.Last(), comparedElements)
		o.outputs = result.FittedOutputs(pipeline.Last())
	}
	o.findings = result.Findings()
	return o
}

func firstElements(ctx context.Context, result *script.Result, step *script.Step, count int) (elements [][]element.Leaf) {
	for len(elements) < count {
		e, _ := result.Element(ctx, step, len(elements))
		if e == nil {
			break
		}
		elements = append(elements, inOrder(e.Leaves))
	}
	return elements
}

// fault says why no answer can be held against this outcome of a solution, or returns nil.
func (o outcome) fault(task model.Solution) error {
	switch {
	case finding.HasErrors(o.findings):
		return errNoElements
	case task.Split != nil:
		return splitFault(o.parts)
	case !o.hasDS:
		return errors.New("the lesson's own solution leaves no dataset in ds")
	case len(o.elements) == 0 || slices.ContainsFunc(slices.Concat(o.elements...), isUnknown):
		return errNoElements
	case task.Fit && len(o.outputs) == 0:
		return errors.New("the lesson's own solution fits no model on ds whose outputs and loss can be followed")
	}
	return nil
}

// inOrder sorts an element's tensors by their paths, since the order of a dict's keys does not matter.
func inOrder(leaves []element.Leaf) []element.Leaf {
	return slices.SortedStableFunc(slices.Values(leaves), func(a, b element.Leaf) int { return strings.Compare(subscripts(a.Path), subscripts(b.Path)) })
}

// Lack explains what is wrong with an answer, and returns "" if it is correct.
// An answer is correct if its dataset ds has the same first elements as the
// solution's, or similar ones for a random task, and it causes no finding that
// the solution does not. The task may ask for a fitted model too, or for a
// split in place of ds.
func Lack(ctx context.Context, files fs.FS, answer string, solution model.Solution) (string, error) {
	want := run(ctx, files, solution.Code, solution)
	got := run(ctx, files, answer, solution)
	err := cmp.Or(ctx.Err(), want.fault(solution))
	if err != nil {
		return "", err
	}
	lack := newFinding(got.findings, want.findings)
	if lack != "" {
		return lack, nil
	}
	name := usedName(answer, solution.Without)
	if name != "" {
		return "That runs, but this task is to do without " + name + ".", nil
	}
	if solution.Split != nil {
		return splitLack(got.parts, want.parts), nil
	}
	lack = difference(got, want, !solution.Random)
	if lack == "" && solution.Fit {
		lack = fitLack(got.outputs, want.outputs)
	}
	if lack != "" || !solution.Random {
		return lack, nil
	}
	return randomLack(ctx, files, answer, solution.Code, want.elements)
}

// fitLack compares the ends of two models. The layers before them are the learner's choice.
func fitLack(got, want []tf.Output) string {
	if len(got) != len(want) {
		return "The script must compile a model of Keras's own layers, and fit it on ds."
	}
	for i, wanted := range want {
		if got[i].Loss != wanted.Loss {
			return fmt.Sprintf("That runs, but %s is not the loss that this task needs.", got[i].Loss)
		}
		if got[i].Units != wanted.Units {
			return fmt.Sprintf("The model's last layer has %s, and should have %d.", humanize.Counted(int64(got[i].Units), "unit"), wanted.Units)
		}
	}
	return ""
}

func isUnknown(leaf element.Leaf) bool { return leaf.Tensor == nil }

func newFinding(got, want []finding.Finding) string {
	for _, severity := range []finding.Severity{finding.Error, finding.Warning, finding.Unchecked} {
		for _, f := range got {
			if f.Severity != severity || f.Rule == rule.NotRun.ID || slices.ContainsFunc(want, func(w finding.Finding) bool { return w.Rule == f.Rule }) {
				continue
			}
			return describe(f)
		}
	}
	return ""
}

func describe(f finding.Finding) string {
	switch f.Severity {
	case finding.Error:
		return fmt.Sprintf("TensorFlow would raise %s on line %d.", f.Exception, f.Line)
	case finding.Warning:
		return fmt.Sprintf("That runs, but line %d has a warning.", f.Line)
	default:
		return fmt.Sprintf("Line %d cannot be checked here: %s", f.Line, f.Message)
	}
}

func usedName(source string, banned []string) (used string) {
	file, err := syntax.Parse(source)
	if err != nil {
		return ""
	}
	for _, statement := range file.Body {
		syntax.Walk(statement, func(node syntax.Node) bool {
			name := ""
			switch node := node.(type) {
			case *syntax.Name:
				name = node.ID
			case *syntax.Attribute:
				name = node.Name
			}
			if slices.Contains(banned, name) {
				used = name
			}
			return used == ""
		})
	}
	return used
}

func difference(got, want outcome, isExact bool) string {
	if !got.hasDS {
		return noDataset
	}
	for i, wanted := range want.elements {
		if i == len(got.elements) {
			return fmt.Sprintf("ds has no element %d.", i)
		}
		leaves := got.elements[i]
		if lack := layoutDifference(i, leaves, wanted, isExact); lack != "" {
			return lack
		}
		for j, leaf := range wanted {
			if isExact && !tensor.Close(leaves[j].Tensor, leaf.Tensor, tolerance) {
				return fmt.Sprintf("Element %d%s has the right dtype and shape, but other values.", i, subscripts(leaf.Path))
			}
		}
	}
	if len(got.elements) > len(want.elements) {
		return fmt.Sprintf("ds should end after %d elements.", len(want.elements))
	}
	return ""
}

// layoutDifference compares an element's parts, and their dtypes and ranks. If isExact, it compares their sizes too.
func layoutDifference(index int, leaves, wanted []element.Leaf, isExact bool) string {
	if !slices.EqualFunc(leaves, wanted, func(a, b element.Leaf) bool { return slices.Equal(a.Path, b.Path) && !isUnknown(a) }) {
		return fmt.Sprintf("Each element should have the parts %s.", parts(wanted))
	}
	for j, leaf := range wanted {
		ours, theirs := leaves[j].Tensor, leaf.Tensor
		if ours.DType() != theirs.DType() || ours.Rank() != theirs.Rank() || isExact && !slices.Equal(ours.Shape(), theirs.Shape()) {
			return fmt.Sprintf("Element %d%s is %v, and should be %v.", index, subscripts(leaf.Path), ours, theirs)
		}
	}
	return ""
}

func subscripts(path element.Path) (text string) {
	for _, key := range path {
		text += fmt.Sprintf("[%#v]", key)
	}
	return text
}

func parts(leaves []element.Leaf) (text string) {
	for i, leaf := range leaves {
		if i > 0 {
			text += ", "
		}
		text += "element" + subscripts(leaf.Path)
	}
	return text
}
