//go:build !ondemand

package pyarrow

import "embed"

//go:embed source/*.py
var sources embed.FS
