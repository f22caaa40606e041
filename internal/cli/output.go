package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/catalog"
)

// escape spells out whatever a terminal would obey and not show: control
// codes, line ends, bidirectional overrides, and bytes that are not UTF-8.
func escape(text string) string {
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			out.WriteString(text[:size])
		} else {
			out.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		}
		text = text[size:]
	}
	return out.String()
}

// flush writes out what was printed so far. Run reports a failure.
func (s Streams) flush() {
	if buffered, ok := s.Stdout.(*bufio.Writer); ok {
		_ = buffered.Flush()
	}
}

// warn writes one escaped line to stderr, after what was printed so far.
func (s Streams) warn(format string, args ...any) {
	s.flush()
	fmt.Fprintln(s.Stderr, "tensorloupe:", escape(fmt.Sprintf(format, args...)))
}

// fail says why the job could not be done, and returns the exit code for that.
func (s Streams) fail(format string, args ...any) int {
	s.warn(format, args...)
	return exitFailed
}

// printJSON writes one indented document, and returns code unless that fails.
func (s Streams) printJSON(document any, code int) int {
	encoded, err := json.MarshalIndent(document, "", "  ")
	if err != nil {
		return s.fail("cannot write JSON: %v", err)
	}
	fmt.Fprintf(s.Stdout, "%s\n", escapeJSON(encoded))
	return code
}

// escapeJSON escapes the control codes that encoding/json lets through.
func escapeJSON(encoded []byte) []byte {
	out := make([]byte, 0, len(encoded))
	for _, r := range string(encoded) {
		if r > '~' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			out = fmt.Appendf(out, `\u%04x`, r)
		} else {
			out = utf8.AppendRune(out, r)
		}
	}
	return out
}

// number is a float that JSON can always hold: those that are not finite are
// the strings of protobuf's JSON mapping.
type number float64

func (n number) MarshalJSON() ([]byte, error) { return appendJSONFloat(nil, float64(n), 64), nil }

func appendJSONFloat(out []byte, x float64, bits int) []byte {
	switch {
	case math.IsNaN(x):
		return append(out, `"NaN"`...)
	case math.IsInf(x, 1):
		return append(out, `"Infinity"`...)
	case math.IsInf(x, -1):
		return append(out, `"-Infinity"`...)
	case x == 0 && math.Signbit(x):
		return append(out, "-0.0"...) // many parsers read -0 as the integer 0
	case x == math.Trunc(x) && math.Abs(x) < 1e15:
		return strconv.AppendFloat(out, x, 'f', -1, bits)
	}
	return strconv.AppendFloat(out, x, 'g', -1, bits)
}

// A verdict is what went wrong with one file.
type verdict struct {
	Damage []damageReport `json:"damage"`
	// Errors is what could not be done for reasons other than damage.
	Errors []string `json:"errors,omitempty"`

	problems []*catalog.Problem
}

type damageReport struct {
	Record  *int64 `json:"record,omitempty"`
	Offset  int64  `json:"offset"` // 0 where the decoder gives no place
	Kind    string `json:"kind"`
	Message string `json:"message"`
}

func newVerdict() verdict { return verdict{Damage: []damageReport{}} }

// add takes in a problem, unless it repeats the last one.
func (v *verdict) add(p *catalog.Problem) {
	if n := len(v.problems); n > 0 && *v.problems[n-1] == *p {
		return
	}
	v.problems = append(v.problems, p)
	if !p.IsDamage() {
		v.Errors = append(v.Errors, p.Cause)
		return
	}
	report := damageReport{Offset: max(p.Offset, 0), Kind: p.Kind, Message: p.Cause}
	if p.Record != catalog.Nowhere {
		report.Record = &p.Record
	}
	v.Damage = append(v.Damage, report)
}

func (v *verdict) exitCode() (code int) {
	for _, p := range v.problems {
		code = max(code, exitCodeOf(p))
	}
	return code
}

func exitCodeOf(p *catalog.Problem) int {
	if p.IsDamage() {
		return exitFinding
	}
	return exitFailed
}

// report warns of problems, and returns the exit code for them.
func (s Streams) report(problems ...*catalog.Problem) (code int) {
	for _, p := range problems {
		s.warn("%v", p)
		code = max(code, exitCodeOf(p))
	}
	return code
}
