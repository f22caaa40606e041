package numpy

import (
	"io"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/python"
)

// pickleOptions are what np.load is told about pickles. Our pickle module reads them, so nothing in them is run.
type pickleOptions struct {
	allowed  bool
	encoding value
}

func (o pickleOptions) load(t *python.Thread, data string) value {
	return t.CallWith(t.Import("pickle.loads"), []value{python.Bytes(data)}, []python.Kwarg{{Name: "encoding", Value: o.encoding}})
}

// objects reads an npy file of an object array, which is a pickle after the line of its header.
func (o pickleOptions) objects(t *python.Thread, file io.Reader) value {
	if !o.allowed {
		python.Raise(python.ValueError, "Object arrays cannot be loaded when allow_pickle=False")
	}
	_, afterShape, _ := strings.Cut(readAll(t, file), "'shape'")
	_, pickled, _ := strings.Cut(afterShape, "\n")
	return o.load(t, pickled)
}

func readAll(t *python.Thread, file io.Reader) string {
	var content strings.Builder
	if _, err := io.Copy(&content, io.LimitReader(file, int64(python.MaxAllocation())+1)); err != nil {
		python.Raise(python.ValueError, "%v", err)
	}
	t.Reserve(content.Len(), 1)
	return content.String()
}
