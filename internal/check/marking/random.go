package marking

// A random answer cannot be expected to have the solution's exact values. We
// sample both many times, and check that the answer's results could have come
// from the solution:
//
//   - The answer must vary from one epoch to the next if the solution does.
//   - If the solution has few possible outcomes, as a flip does, each of the
//     answer's outcomes must be one of them.
//   - Otherwise, a few statistics must have about the same range, center and
//     spread as the solution's.
//
// The random seeds are fixed, so an answer always gets the same mark.

import (
	"context"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/check/script"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/element"
)

const (
	// solutionDraws and answerDraws are how many samples are taken, over all the compared elements.
	solutionDraws, answerDraws = 2 * 192, 192
	// drawsPerOutcome is how many samples it takes, for each outcome, to be sure of having seen them all.
	drawsPerOutcome = 8
	// rangeMargin widens the range of the solution's samples on each side, as a
	// fraction of that range.
	rangeMargin = 0.1
	// maxStrays is the fraction of the answer's samples that may lie outside a
	// range. It allows for the few percent of the solution's own samples that do.
	maxStrays = 0.15
	// maxShift is by how many standard errors a measure may lie above or below the solution's, by a rank-sum test.
	maxShift = 4.5
	// minSpread is the share of the solution's spread that the answer must have.
	minSpread = 0.5
)

// draws has the samples of each of the compared elements.
type draws [][]sample

func (d draws) varies() bool {
	return slices.ContainsFunc(d, func(samples []sample) bool { return len(distinct(samples, 2)) > 1 })
}

// sampler samples the first elements of scripts. want holds the solution's
// elements, and every sample must have their layout.
type sampler struct {
	ctx   context.Context
	files fs.FS
	want  [][]element.Leaf
	// byRun means that the task draws its random numbers once per run, so new
	// samples need a new run rather than a new epoch.
	byRun bool
}

// draw returns total samples, spread over the compared elements, or explains
// why it cannot.
func (s sampler) draw(source string, total int) (d draws, lack string) {
	d = make(draws, len(s.want))
	runs, epochs := 1, total/len(s.want)
	if s.byRun {
		runs, epochs = epochs, 1
	}
	for seed := 0; seed < runs && lack == ""; seed++ {
		lack = s.drawRun(d, script.Options{Source: source, Files: s.files, Seed: uint64(seed), NoStandIns: true}, epochs)
	}
	return d, lack
}

func (s sampler) drawRun(d draws, options script.Options, epochs int) (lack string) {
	options.Limits.IsBrief = true
	result := script.Run(s.ctx, options)
	defer result.Close()
	pipeline := result.Pipeline("ds")
	if pipeline == nil {
		return noDataset
	}
	step := script.Epochs(pipeline.Last(), len(d), epochs)
	for i := range len(d) * epochs {
		e, stop := result.Element(s.ctx, step, i)
		position := i % len(d)
		switch {
		case stop != nil:
			return "For some random draws it fails. " + describe(*stop)
		case e == nil:
			return "ds has fewer elements when it is gone through again."
		}
		leaves := inOrder(e.Leaves)
		if lack := layoutDifference(position, leaves, s.want[position], false); lack != "" {
			return lack
		}
		d[position] = append(d[position], sampleOf(leaves))
	}
	return ""
}

// randomLack is Lack for a random task. The answer's first elements are already
// known to have the same layout as want, the solution's elements.
func randomLack(ctx context.Context, files fs.FS, answer, solution string, want [][]element.Leaf) (string, error) {
	s := sampler{ctx: ctx, files: files, want: want}
	wanted, lack := s.draw(solution, solutionDraws)
	if lack == "" && !wanted.varies() {
		s.byRun = true
		wanted, lack = s.draw(solution, solutionDraws)
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if lack != "" {
		return "", fmt.Errorf("the lesson's own solution cannot be drawn from: %s", lack)
	}
	got, lack := s.draw(answer, answerDraws)
	if lack != "" {
		return lack, ctx.Err()
	}
	return compareDraws(got, wanted, want), nil
}

func compareDraws(got, wanted draws, want [][]element.Leaf) string {
	if lack := sizeDifference(got, wanted, want); lack != "" {
		return lack
	}
	if wanted.varies() && !got.varies() {
		return frozenLack(got, wanted, want[0])
	}
	outcomes := make(draws, len(wanted))
	for i, samples := range wanted {
		limit := len(samples) / drawsPerOutcome
		outcomes[i] = distinct(samples, limit+1)
		if len(outcomes[i]) > limit {
			return compareMeasures(got, wanted, want[0], minSpread)
		}
	}
	return compareOutcomes(got, outcomes, want)
}

// sizeDifference compares the sizes that do not depend on the solution's draws.
func sizeDifference(got, wanted draws, want [][]element.Leaf) string {
	for i, samples := range wanted {
		for j, leaf := range want[i] {
			for axis, size := range leaf.Tensor.Shape() {
				differs := func(s sample) bool { return s[j].shape[axis] != size }
				wrong := slices.IndexFunc(got[i], differs)
				if wrong >= 0 && !slices.ContainsFunc(samples, differs) {
					return fmt.Sprintf("Element %d%s has the shape %v, and should be %v.", i, subscripts(leaf.Path), got[i][wrong][j].shape, leaf.Tensor)
				}
			}
		}
	}
	return ""
}

// frozenLack judges an answer that gives the same elements in every epoch. That
// is correct only if all elements are versions of one input and each has its
// own random draw, as with a stateless op.
func frozenLack(got, wanted draws, leaves []element.Leaf) string {
	var versions []sample
	for _, samples := range got {
		versions = append(versions, samples[0])
	}
	isOneInput := len(wanted) > 1 && compareMeasures(draws{slices.Concat(wanted[1:]...)}, wanted[:1], leaves, 0) == ""
	if !isOneInput || len(distinct(versions, 2)) == 1 {
		return "Each element is the same every time that ds is gone through, and should be random. Draw inside the mapped function."
	}
	// There are too few versions to estimate their spread well, so the
	// requirement is halved.
	return compareMeasures(draws{versions}, draws{slices.Concat(wanted...)}, leaves, minSpread/2)
}

// compareOutcomes judges an answer to a task whose elements have few outcomes each.
func compareOutcomes(got, outcomes draws, want [][]element.Leaf) string {
	seen, possible := 0, 0
	for i, samples := range got {
		for _, s := range samples {
			if slices.ContainsFunc(outcomes[i], s.equals) {
				continue
			}
			for j, leaf := range want[i] {
				if !slices.ContainsFunc(outcomes[i], func(outcome sample) bool { return s[j].equals(outcome[j]) }) {
					return fmt.Sprintf("Element %d%s can have values that the task does not allow.", i, subscripts(leaf.Path))
				}
			}
			return fmt.Sprintf("The parts of element %d do not always fit together. They must share one random draw.", i)
		}
		seen += len(distinct(samples, len(outcomes[i])))
		possible += len(outcomes[i])
	}
	// Chance may leave out an outcome here and there.
	if 4*seen < 3*possible {
		return "That is random, but some of the results that the task asks for never come."
	}
	return ""
}

// A measure is a statistic of one of a sample's tensors.
type measure struct {
	// spreads says that it must vary as much as the solution's does.
	spreads bool
	// complaint completes "The values of the element ..." for an answer that strays from the solution's range.
	complaint string
	of        func(s sample, leaf int, references []sample) float64
}

var measures = []measure{
	{true, "are often higher or lower than the task asks for", func(s sample, leaf int, _ []sample) float64 { return s[leaf].mean }},
	{false, "are not what the task's random change makes of the input", func(s sample, leaf int, _ []sample) float64 { return s[leaf].deviation }},
	{false, "are not what the task's random change makes of the input", func(s sample, leaf int, references []sample) float64 {
		return s[leaf].distance(s.nearest(references, leaf)[leaf])
	}},
	// If the tensors share a random draw, the reference that is nearest in the
	// first tensor is near in the others too.
	{false, "do not always fit the element's first part, whose random draw they must share", func(s sample, leaf int, references []sample) float64 {
		return s[leaf].distance(s.nearest(references, 0)[leaf])
	}},
}

// compareMeasures judges an answer to a task with too many outcomes to list.
func compareMeasures(got, wanted draws, leaves []element.Leaf, leastSpread float64) string {
	for _, m := range measures {
		for j, leaf := range leaves {
			fit := m.compare(got, wanted, j)
			name := "The values of the elements"
			if len(leaf.Path) > 0 {
				name = "The values of element" + subscripts(leaf.Path)
			}
			if fit.strays > maxStrays || math.Abs(fit.shift) > maxShift {
				return name + " " + m.complaint + "."
			}
			if m.spreads && fit.spread < leastSpread {
				return name + " vary less from draw to draw than the task asks for."
			}
		}
	}
	return ""
}

// fit is how one measure of the answer's samples compares with the solution's.
type fit struct {
	strays float64 // the fraction of samples outside the solution's range
	shift  float64 // in standard errors
	spread float64 // as a fraction of the solution's spread
}

// compare uses half of the solution's samples as references and measures only
// the other half, because a reference's distance from itself would be zero.
func (m measure) compare(got, wanted draws, leaf int) fit {
	var strays, total, excess, variance, gotSpread, wantedSpread, magnitude float64
	for i, samples := range wanted {
		if leaf >= len(samples[0]) {
			continue // a nested dataset makes the number of tensors vary
		}
		// An answer that is written like the solution repeats the solution's first
		// draws, so those must not be the references.
		others := samples[:len(samples)/2]
		references := samples[len(samples)/2:]
		ours := m.all(got[i], leaf, references)
		theirs := m.all(others, leaf, references)
		low := slices.Min(theirs)
		high := slices.Max(theirs)
		scale := math.Abs(samples[0][leaf].mean) + samples[0][leaf].deviation
		margin := rangeMargin*(high-low) + tolerance*scale
		for _, x := range ours {
			isInside := x >= low-margin && x <= high+margin
			if !isInside && !math.IsNaN(low) {
				strays++
			}
		}
		n, k := float64(len(ours)), float64(len(theirs))
		total += n
		excess += rankExcess(ours, theirs, tolerance*scale)
		variance += n * k * (n + k + 1) / 12
		_, deviation := meanAndDeviation(ours)
		gotSpread += deviation
		_, deviation = meanAndDeviation(theirs)
		wantedSpread += deviation
		magnitude += scale
	}
	result := fit{strays: strays / total, shift: excess / math.Sqrt(variance), spread: 1}
	if wantedSpread > tolerance*magnitude {
		result.spread = gotSpread / wantedSpread
	}
	return result
}

// rankExcess is the Mann-Whitney statistic less its expected value. Numbers no more than tie apart are equal.
func rankExcess(ours, theirs []float64, tie float64) (excess float64) {
	for _, x := range ours {
		for _, y := range theirs {
			if x > y+tie {
				excess += 0.5
			} else if x < y-tie {
				excess -= 0.5
			}
		}
	}
	return excess
}

func (m measure) all(samples []sample, leaf int, references []sample) []float64 {
	values := make([]float64, len(samples))
	for i, s := range samples {
		values[i] = m.of(s, leaf, references)
	}
	return values
}
