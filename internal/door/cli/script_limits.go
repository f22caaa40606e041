package cli

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tensorloupe/tensorloupe/internal/base/memory"
	"github.com/tensorloupe/tensorloupe/internal/base/memory/system"
	"github.com/tensorloupe/tensorloupe/internal/check/script"
)

// limitFlags are the flags that bound a script's work and memory.
type limitFlags struct {
	steps, stalledSteps float64 // so that 1e9 can be written
	memory              string
}

func (f *limitFlags) declare(flags *pflag.FlagSet) {
	flags.Float64Var(&f.steps, "max-steps", script.MaxTotalSteps, "stop after `N` steps in all; 0 means no limit")
	flags.Float64Var(&f.stalledSteps, "max-stalled-steps", script.MaxSteps, "take a loop for endless after `N` steps with no progress; 0 means never")
	flags.StringVar(&f.memory, "max-memory", "", "the most memory that a script may use, as a `SIZE` such as 8GB (default 3/4 of what the process may have)")
}

// apply sets the process's limit on memory, and returns the other limits.
func (f *limitFlags) apply() (limits script.Limits, err error) {
	limits.Advice = "--max-stalled-steps and --max-steps raise the limits."
	limits.TotalSteps, err = stepLimit("--max-steps", f.steps)
	if err != nil {
		return limits, err
	}
	limits.Steps, err = stepLimit("--max-stalled-steps", f.stalledSteps)
	if err != nil {
		return limits, err
	}
	memory.SetPreparer(system.UseHugePages)
	bytes := system.Available()
	if f.memory != "" {
		bytes, err = parseMemory(f.memory)
	}
	if err == nil {
		memory.SetLimit(bytes)
	}
	return limits, err
}

func stepLimit(flag string, steps float64) (int64, error) {
	switch {
	case steps == 0 || steps > script.Unlimited:
		return script.Unlimited, nil
	case steps < 1 || math.IsNaN(steps):
		return 0, fmt.Errorf("%s %v: write a number of steps such as 1e9, or 0 for no limit", flag, steps)
	}
	return int64(steps), nil
}

var memorySize = regexp.MustCompile(`^(\d+(?:\.\d+)?) ?([MGT])(I?)B?$`)

// The program itself needs some memory, and no machine has more than mostMemory.
const leastMemory, mostMemory = 200e6, 1e15

// parseMemory reads a size such as 500MB, 8G or 1.5GiB.
func parseMemory(text string) (int, error) {
	parts := memorySize.FindStringSubmatch(strings.ToUpper(text))
	if parts == nil {
		return 0, fmt.Errorf("--max-memory %s: write a size such as 500MB, 8GB or 1.5GiB", text)
	}
	number, _ := strconv.ParseFloat(parts[1], 64) // One that is too large becomes infinite.
	base := 1000.0
	if parts[3] != "" {
		base = 1024
	}
	bytes := number * math.Pow(base, float64(2+strings.Index("MGT", parts[2])))
	if bytes < leastMemory {
		return 0, fmt.Errorf("--max-memory %s: it must be 200MB or more", text)
	}
	return int(min(bytes, mostMemory)), nil
}
