package memory

// Available returns a limit that suits this process: three quarters of what the system lets it have.
// The rest is for the collector and for other programs. It returns Default if the system does not say.
func Available() int {
	if bytes := ofSystem(); bytes > 0 {
		return int(bytes / 4 * 3)
	}
	return Default
}
