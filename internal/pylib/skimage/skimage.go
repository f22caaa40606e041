// Package skimage implements only imread of scikit-image, in source/. It also knows how that library refuses a symbolic tensor.
package skimage

import (
	"github.com/tensorloupe/tensorloupe/internal/base/rule"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

// stagingError is what AutoGraph raises in place of an exception that it cannot reconstruct.
var stagingError = python.NewClass("tensorflow.autograph.StagingError", python.ExceptionType)

// Package is scikit-image. The errors that it raises for symbolic tensors are recorded in
// acceptance/verdicts.
var Package = &python.Package{
	Modules: []string{"skimage"},
	Needs:   []*python.Package{numpy.Package},
	Sources: sources,
	Export:  numpy.Export,
	Refusals: []python.Refusal{
		{
			Module: "skimage.io", Functions: "imread", Parameters: "fname",
			Class: stagingError, Message: "OSError: Cannot understand given URI: a symbolic tensor",
		},
		{
			Module: "skimage.transform", Functions: "resize", Parameters: "image",
			Class: python.TypeError, Message: "Cannot interpret a TensorFlow dtype as a data type",
		},
		{
			Module: "skimage.transform", Functions: "rotate", Parameters: "image",
			Class: python.AttributeError, Message: "SymbolicTensor object has no attribute 'size'",
		},
	},
	Advice: []python.Advice{{Names: "skimage", Cause: rule.SkimageInGraph}},
}
