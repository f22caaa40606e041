package script

import (
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/base/finding"
	"github.com/tensorloupe/tensorloupe/internal/check/explain"
	"github.com/tensorloupe/tensorloupe/internal/check/warning"
	"github.com/tensorloupe/tensorloupe/internal/tfruntime/tfdataset"
)

// warnOfNearMisses reports the paths that have found nothing since the last call, although a similar one exists.
// Those that a dataset asked for by itself are put on the step that is being computed, which may be nil.
func (r *Result) warnOfNearMisses(step *Step) {
	files := r.thread.Files
	if r.warnings == nil || files.Misses() == r.examinedMisses {
		return
	}
	for _, miss := range files.NearMisses(r.examinedMisses) {
		site, _ := miss.Place.(finding.Site)
		if len(site) == 0 && step != nil {
			site = readerOf(step).Site
		}
		if len(site) > 0 {
			message, why := explain.NearMiss(miss)
			r.warnings.WarnOfPath(&warning.WrongPath{NearMiss: miss, Why: why}, site, message)
		}
	}
	r.examinedMisses = files.Misses()
}

// readerOf returns the first step of a pipeline that may open files.
func readerOf(step *Step) *tfdataset.Dataset {
	for _, d := range inputsFirst(step.dataset) {
		opensFiles := readsFiles(d) || d.CallsPython() || strings.HasSuffix(d.Operation, "Dataset")
		if opensFiles && !d.Hidden {
			return d
		}
	}
	return step.dataset
}
