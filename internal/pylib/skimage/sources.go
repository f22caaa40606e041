//go:build !ondemand

package skimage

import "embed"

//go:embed source/*.py
var sources embed.FS
