package stdlib

import "github.com/tensorloupe/tensorloupe/internal/python"

// keysPerStep is how many keys are counted for one step of the budget.
const keysPerStep = 2

func defineCounting(lib *python.Library) {
	lib.Def("_counting.add_plain(counts, keys, amount)", addPlain)
}

// addPlain is Counter's loop. It returns the keys from the first that needs Python's: an unknown one, or one whose count is no int.
func addPlain(c *call) value {
	counts, isDict := python.AsDict(c.Value("counts"))
	if !isDict {
		python.Raise(python.TypeError, "the counts must be a dict")
	}
	keys, amount := c.Items("keys"), python.Int(c.Int("amount"))
	c.Spend(len(keys) / keysPerStep)
	for i, key := range keys {
		if !counts.Increase(c.Thread, key, amount) {
			return python.Tuple(keys[i:])
		}
	}
	return python.Tuple{}
}
