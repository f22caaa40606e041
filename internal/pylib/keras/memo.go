package keras

import "github.com/tensorloupe/tensorloupe/internal/python"

// Save implements python.Part.
func (p *place) Save(t *python.Thread) (any, []python.Value) {
	// An edit moves the positions in the user's modules, which follow the script's.
	if t.HasOwnModules() {
		return python.Unsavable, nil
	}
	return *p, nil
}

// Restore implements python.Part.
func (p *place) Restore(_ *python.Thread, state any, _ []python.Value) { *p = state.(place) }
