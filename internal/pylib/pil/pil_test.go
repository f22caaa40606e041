package pil_test

import (
	"testing"
	"testing/fstest"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/format/picture"
	"github.com/tensorloupe/tensorloupe/internal/pylib/numpy"
	"github.com/tensorloupe/tensorloupe/internal/pylib/pil"
	"github.com/tensorloupe/tensorloupe/internal/pylib/stdlib"
	"github.com/tensorloupe/tensorloupe/internal/python"
	"github.com/tensorloupe/tensorloupe/internal/python/pythontest"
	"github.com/tensorloupe/tensorloupe/internal/python/sandbox"
)

// Pixels are compared with Pillow's in acceptance/differential.

func TestOpeningWhatIsNoSoundPicture(t *testing.T) {
	t.Parallel()
	sound, err := picture.EncodePNG(tensor.New(tensor.Uint8, 2, 3, 1))
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{
		"sound": {Data: sound}, "cut": {Data: sound[:len(sound)-20]}, "empty": {}, "text": {Data: []byte("hello")},
		"ppm": {Data: []byte("P6 1 1 255 abc")},
	}
	lib := python.NewPackages(stdlib.Package, numpy.Package, pil.Package)
	for name, want := range map[string]string{
		"sound": "(3, 2)\nL\n",
		"cut":   "(3, 2)\nOSError\n",
		"empty": "UnidentifiedImageError\n",
		"text":  "UnidentifiedImageError\n",
		"ppm":   "line 3: the picture format of 'ppm' is not supported\n<unknown>\n<unknown>\n",
	} {
		thread := python.NewThread(t.Context(), lib)
		thread.Files = sandbox.New(files)
		source := "from PIL import Image\ntry:\n  image = Image.open('" + name + "')\n  print(image.size)\n  print(image.convert('L').mode)\n" +
			"except OSError as error: print(type(error).__name__)"
		if got := pythontest.Output(thread, source); got != want {
			t.Errorf("%s\ngot  %q\nwant %q", name, got, want)
		}
	}
}
