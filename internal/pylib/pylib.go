// Package pylib lists the libraries that scripts can import. Each is one python.Package,
// declared in a folder below this one and loaded when a script first imports it.
//
// One rule decides which language code is written in. It is Go if it loops over the values of an array or over bytes,
// adds a node to a graph, or needs what a script cannot reach, such as the interpreter or the state of a run.
// Code that can be written as calls of other functions is Python, in the library's source/ folder,
// where it adds far less to the download. TensorFlow's common ops count as adding nodes, and its rarer compositions are Python.
//
// sweep_test.go calls every library with generated arguments.
package pylib

import (
	"context"
	"slices"

	"github.com/tensorloupe/tensorloupe/internal/pylib/absl"
	"github.com/tensorloupe/tensorloupe/internal/pylib/addons"
	"github.com/tensorloupe/tensorloupe/internal/pylib/albumentations"
	"github.com/tensorloupe/tensorloupe/internal/pylib/archives"
	"github.com/tensorloupe/tensorloupe/internal/pylib/commandline"
	"github.com/tensorloupe/tensorloupe/internal/pylib/configs"
	"github.com/tensorloupe/tensorloupe/internal/pylib/dates"
	"github.com/tensorloupe/tensorloupe/internal/pylib/display"
	"github.com/tensorloupe/tensorloupe/internal/pylib/einops"
	"github.com/tensorloupe/tensorloupe/internal/pylib/etree"
	"github.com/tensorloupe/tensorloupe/internal/pylib/guard"
	"github.com/tensorloupe/tensorloupe/internal/pylib/keras"
	"github.com/tensorloupe/tensorloupe/internal/pylib/kerasdata"
	"github.com/tensorloupe/tensorloupe/internal/pylib/kerasops"
	"github.com/tensorloupe/tensorloupe/internal/pylib/librosa"
	"github.com/tensorloupe/tensorloupe/internal/pylib/machine"
	"github.com/tensorloupe/tensorloupe/internal/pylib/notebook"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy/nprandom"
	"github.com/tensorloupe/tensorloupe/internal/pylib/opencv"
	"github.com/tensorloupe/tensorloupe/internal/pylib/pandas"
	"github.com/tensorloupe/tensorloupe/internal/pylib/pickling"
	"github.com/tensorloupe/tensorloupe/internal/pylib/pil"
	"github.com/tensorloupe/tensorloupe/internal/pylib/pyarrow"
	"github.com/tensorloupe/tensorloupe/internal/pylib/pyplot"
	"github.com/tensorloupe/tensorloupe/internal/pylib/scipy"
	"github.com/tensorloupe/tensorloupe/internal/pylib/skimage"
	"github.com/tensorloupe/tensorloupe/internal/pylib/sklearn"
	"github.com/tensorloupe/tensorloupe/internal/pylib/soundfile"
	"github.com/tensorloupe/tensorloupe/internal/pylib/stdlib"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tf/tensorflow"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tfaudio"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tfcomposed"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tfds"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tftext"
	"github.com/tensorloupe/tensorloupe/internal/pylib/tifffile"
	"github.com/tensorloupe/tensorloupe/internal/pylib/yaml"
	"github.com/tensorloupe/tensorloupe/internal/python"
)

var packages = python.NewPackages(
	stdlib.Package,
	numpy.Package,
	nprandom.Package,
	tensorflow.Package,
	tfcomposed.Package,
	keras.Package,
	kerasdata.Package,
	kerasops.Package,
	tfds.Package,
	tftext.Package,
	tfaudio.Package,
	absl.Package,
	albumentations.Package,
	addons.Package,
	archives.Package,
	commandline.Package,
	configs.Package,
	einops.Package,
	etree.Package,
	dates.Package,
	dates.Clock,
	display.Package,
	guard.Package,
	librosa.Package,
	machine.Package,
	machine.TensorFlow,
	notebook.Package,
	opencv.Package,
	pandas.Package,
	pickling.Package,
	pil.Package,
	pyarrow.Package,
	pyplot.Package,
	scipy.Package,
	skimage.Package,
	sklearn.Package,
	soundfile.Package,
	tifffile.Package,
	yaml.Package,
)

// NewThread returns a thread that can import every library, with TensorFlow's runtime following it.
// The seed decides the draws that the script leaves unseeded.
func NewThread(ctx context.Context, seed uint64) *python.Thread {
	// Even a script with no imports can have datasets and tensors, since an undefined name may stand for one.
	tensorflow.Package.Prepare()
	thread := python.NewThread(ctx, packages)
	thread.Seed = seed
	thread.OnBareValue = func(value python.Value) { display.ShowResult(thread, value) }
	tf.RunOf(thread)
	return thread
}

// Members lists what follows a dotted name and a dot, such as the functions of a module or the methods of a class.
func Members(name string) []python.Member { return packages.Members(name) }

// Names lists what scripts can import, and the methods of tf.data.Dataset.
func Names() []string {
	names := packages.Names()
	for _, method := range tf.DatasetClass.Attributes() {
		names = append(names, "tensorflow.data.Dataset."+method)
	}
	slices.Sort(names)
	return names
}
