//go:build !ondemand

package tifffile

import "embed"

//go:embed source/*.py
var sources embed.FS
