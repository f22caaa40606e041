//go:build ondemand

package tiff

// fromZstandard is left out of the page, to whose download it would add 110 kB.
func fromZstandard(*Page, []byte, []byte) error {
	return Format.Unsupported("Zstandard compression, which only the tensorloupe command reads")
}
