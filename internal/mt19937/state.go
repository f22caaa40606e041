package mt19937

// State returns the 624 words and the position of the next one, as np.random.get_state does.
func (s Source) State() (words []uint32, next int) { return s.state[:], s.next }

// SetState restores what State returned, and reports whether it is a valid state.
func (s *Source) SetState(words []uint32, next int) bool {
	if len(words) != size || next < 0 || next > size {
		return false
	}
	s.state, s.next = [size]uint32(words), next
	return true
}
