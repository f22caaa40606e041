//go:build ondemand

package tifffile

import "github.com/tensorloupe/tensorloupe/internal/base/parts"

// The site builder packs source/ as a part, because this file exists.
var sources = parts.Folder("tifffile")
