package region

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// drawn decodes a mask's PNG with the standard library, which also tests its checksums.
func drawn(t testing.TB, m Mask) string {
	decoded, err := png.Decode(bytes.NewReader(m.PNG()))
	if err != nil {
		t.Fatal(err)
	}
	var rows []string
	for row := range slices.Chunk(decoded.(*image.Gray).Pix, m.Width) {
		rows = append(rows, strings.NewReplacer("\x00", ".", "\x01", "#").Replace(string(row)))
	}
	return strings.Join(rows, " ")
}

// The expected masks are those of pycocotools.
func TestPolygons(t *testing.T) {
	for want, polygons := range map[string][][]float64{
		"...... .###.. .###.. ......": {{1, 1, 4, 1, 4, 3, 1, 3}},
		"#####. ####.. ##.... #.....": {{0, 0, 6, 0, 0, 4}},
		"###... ###... ###.## ###.##": {{-3.2, 1.4, 2.6, -2, 3.4, 9}, {4, 2, 20, 2, 20, 20, 4, 20}},
	} {
		var p Polygons
		for _, corners := range polygons {
			p = p.Add(corners)
		}
		if got := drawn(t, p.Mask(4, 6)); got != want {
			t.Errorf("%v is %s, want %s", polygons, got, want)
		}
	}
	if got := (Outline{0.5, 0.25, 1, 0.25, 1, 0.75, 0.5, 0.75}).Mask(4, 6).Bounds(); got != [4]int{1, 3, 3, 6} {
		t.Errorf("the bounds are %v", got)
	}
}

func TestPackedLengths(t *testing.T) {
	got, err := ParseLengths("0le0X1WZOlj0R;")
	if want := []int{0, 700, 40, 3, 900, 357}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v and %v, want %v", got, err, want)
	}
	if _, err := NewRuns(2, 2, []int{3, 2}); err == nil {
		t.Error("five pixels fit in a mask of four")
	}
}

func TestAnyRunsSurviveAsPNG(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		height, width := 1+random.IntN(9), 1+random.IntN(700)
		want := bytes.Repeat([]byte(strings.Repeat(".", width)+" "), height)
		var lengths []int
		for at, longest := 0, 1+random.IntN(height*width); at < height*width; {
			length := min(random.IntN(longest+1), height*width-at)
			for end := at + length; at < end; at++ {
				want[at%height*(width+1)+at/height] = ".#"[len(lengths)%2]
			}
			lengths = append(lengths, length)
		}
		runs, err := NewRuns(height, width, lengths)
		if err != nil {
			t.Fatal(err)
		}
		if drawn(t, runs.Mask(0, 0)) != string(bytes.TrimSpace(want)) {
			t.Fatalf("the mask of %v in %d by %d is wrong", lengths, width, height)
		}
	}
}

func FuzzRegions(f *testing.F) {
	f.Add("52203", 1.0, 2.0, 30.0, -4.0)
	f.Fuzz(func(t *testing.T, packed string, a, b, c, d float64) {
		drawn(t, Polygons{}.Add([]float64{a, b, c, d, b, c, d, a}).Mask(9, 7))
		lengths, _ := ParseLengths(packed)
		if runs, err := NewRuns(9, 7, lengths); err == nil {
			drawn(t, runs.Mask(0, 0))
		}
	})
}
