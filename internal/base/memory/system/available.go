// Package system asks the operating system how much memory this process may have. It is apart from package
// memory, so that the code which runs scripts links no call of the system.
package system

import "github.com/tensorloupe/tensorloupe/internal/base/memory"

// Available returns a limit that suits this process: three quarters of what the system lets it have.
// The rest is for the collector and for other programs. It returns memory.Default if the system does not say.
func Available() int {
	if bytes := ofSystem(); bytes > 0 {
		return int(bytes / 4 * 3)
	}
	return memory.Default
}
