package fix

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/finding"
	"github.com/tensorloupe/tensorloupe/internal/python/syntax"
	"github.com/tensorloupe/tensorloupe/internal/tensor"
)

var (
	featureKey  = regexp.MustCompile(`(?:Key|Feature): (.+?)(?:\.  |, Index| \(data type)`)
	storedDType = regexp.MustCompile(`Data type: (\w+)`)
)

// featureSpec makes the spec of the feature that failed to parse match what is stored.
func featureSpec(p *problem) (proposals []proposal) {
	key := featureKey.FindStringSubmatch(p.Message)
	if key == nil || !p.onData() {
		return nil
	}
	for _, dict := range find[*syntax.Dict](p.Body...) {
		for i, value := range dict.Values {
			name, _ := stringLiteral(dict.Keys[i])
			if spec, ok := value.(*syntax.Call); ok && name == key[1] && strings.HasSuffix(lastName(spec.Func), "Feature") {
				proposals = append(proposals, p.respecify(name, spec)...)
			}
		}
	}
	return proposals
}

func (p *problem) respecify(key string, spec *syntax.Call) []proposal {
	isFixed := lastName(spec.Func) == "FixedLenFeature"
	dtype := argument(spec, 0, "dtype")
	if strings.HasPrefix(lastName(spec.Func), "FixedLen") {
		dtype = argument(spec, 1, "dtype")
	}
	switch stored := storedDType.FindStringSubmatch(p.Message); {
	case dtype == nil:
	case stored != nil:
		has := append(dtypesIn(stored[1]), tensor.String)[0]
		return []proposal{{title: "Read " + key + " as " + has.String(), edits: []Edit{replace(dtype, p.dtype(has))}}}
	case isFixed && strings.Contains(p.Message, "is required"):
		// A key that the first record lacks may be misspelt, which a default would hide.
		if !slices.ContainsFunc(p.Origins, func(origin finding.Origin) bool { return origin.Record > 0 }) {
			return nil
		}
		zero := "0"
		if lastName(dtype) == "string" {
			zero = `""`
		} else if lastName(dtype) == "float32" {
			zero = "0.0"
		}
		return []proposal{{
			title: "Give " + key + " a default value", note: "Records without it now give " + zero + "; choose a value that suits your data.",
			edits: []Edit{setArgument(spec, 2, "default_value", zero)},
		}}
	case isFixed:
		return []proposal{{
			title: "Read " + key + " as a list of any length", note: "Batch lists of different lengths with padded_batch.", promise: newValues,
			edits: []Edit{replace(spec, p.code("tf.io.FixedLenSequenceFeature([], %s, allow_missing=True)", p.Text(dtype)))},
		}}
	}
	return nil
}
