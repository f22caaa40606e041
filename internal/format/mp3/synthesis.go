package mp3

import (
	"math"
	"sync"
)

// halfWindow is the synthesis window of the standard's table B.3 up to its middle, times 65,536.
var halfWindow = [257]int32{
	0, -1, -1, -1, -1, -1, -1, -2, -2, -2, -2, -3, -3, -4, -4, -5,
	-5, -6, -7, -7, -8, -9, -10, -11, -13, -14, -16, -17, -19, -21, -24, -26,
	-29, -31, -35, -38, -41, -45, -49, -53, -58, -63, -68, -73, -79, -85, -91, -97,
	-104, -111, -117, -125, -132, -139, -147, -154, -161, -169, -176, -183, -190, -196, -202, -208,
	213, 218, 222, 225, 227, 228, 228, 227, 224, 221, 215, 208, 200, 189, 177, 163,
	146, 127, 106, 83, 57, 29, -2, -36, -72, -111, -153, -197, -244, -294, -347, -401,
	-459, -519, -581, -645, -711, -779, -848, -919, -991, -1064, -1137, -1210, -1283, -1356, -1428, -1498,
	-1567, -1634, -1698, -1759, -1817, -1870, -1919, -1962, -2001, -2032, -2057, -2075, -2085, -2087, -2080, -2063,
	2037, 2000, 1952, 1893, 1822, 1739, 1644, 1535, 1414, 1280, 1131, 970, 794, 605, 402, 185,
	-45, -288, -545, -814, -1095, -1388, -1692, -2006, -2330, -2663, -3004, -3351, -3705, -4063, -4425, -4788,
	-5153, -5517, -5879, -6237, -6589, -6935, -7271, -7597, -7910, -8209, -8491, -8755, -8998, -9219, -9416, -9585,
	-9727, -9838, -9916, -9959, -9966, -9935, -9863, -9750, -9592, -9389, -9139, -8840, -8492, -8092, -7640, -7134,
	6574, 5959, 5288, 4561, 3776, 2935, 2037, 1082, 70, -998, -2122, -3300, -4533, -5818, -7154, -8540,
	-9975, -11455, -12980, -14548, -16155, -17799, -19478, -21189, -22929, -24694, -26482, -28289, -30112, -31947, -33791, -35640,
	-37489, -39336, -41176, -43006, -44821, -46617, -48390, -50137, -51853, -53534, -55178, -56778, -58333, -59838, -61289, -62684,
	-64019, -65290, -66494, -67629, -68692, -69679, -70590, -71420, -72169, -72835, -73415, -73908, -74313, -74630, -74856, -74992,
	75038,
}

// taps is how many moments each sample depends on.
const taps = 16

type synthesisTables struct {
	window [subbands][taps]float32
	// secants has the factors of a cosine transform of size n from index n/2 on.
	secants [subbands]float32
}

var synthesis = sync.OnceValue(func() *synthesisTables {
	t := new(synthesisTables)
	for i := range subbands * taps {
		value := halfWindow[min(i, 512-i)]
		if i > 256 && i%64 != 0 {
			value = -value
		}
		t.window[i%subbands][i/subbands] = float32(value) / (1 << 16)
	}
	for half := 1; half < subbands; half *= 2 {
		for i := range half {
			t.secants[half+i] = float32(0.5 / math.Cos(math.Pi*float64(2*i+1)/float64(4*half)))
		}
	}
	return t
})

// transform is a DCT-II in place, by Lee's halving. spare is as long as x.
func (t *synthesisTables) transform(x, spare []float32) {
	half := len(x) / 2
	if half == 1 {
		x[0], x[1] = x[0]+x[1], (x[0]-x[1])*t.secants[1]
		return
	}
	even, odd := spare[:half], spare[half:len(x)]
	for i := range even {
		even[i] = x[i] + x[len(x)-1-i]
		odd[i] = (x[i] - x[len(x)-1-i]) * t.secants[half+i]
	}
	t.transform(even, x)
	t.transform(odd, x)
	for i := range half - 1 {
		x[2*i] = even[i]
		x[2*i+1] = odd[i] + odd[i+1]
	}
	x[len(x)-2], x[len(x)-1] = even[half-1], odd[half-1]
}

// filterBank joins the subbands of one channel.
type filterBank struct {
	history [taps][2 * subbands]float32 // a ring
	newest  int
}

// join writes the 32 samples of one moment to every stride-th place of out. It changes x.
func (f *filterBank) join(x *[subbands]float32, out []float32, stride int) {
	t := synthesis()
	var spare [subbands]float32
	t.transform(x[:], spare[:])
	f.newest = (f.newest - 1) & (taps - 1)
	v := &f.history[f.newest]
	for i := range 16 {
		v[i] = x[16+i]
		v[32-i] = -x[16+i]
		v[48-i] = -x[i]
		v[48+i] = -x[i]
	}
	for i := range subbands {
		window := &t.window[i]
		var even, odd float32
		for age := 0; age < taps; age += 2 {
			even += window[age] * f.history[(f.newest+age)&(taps-1)][i]
			odd += window[age+1] * f.history[(f.newest+age+1)&(taps-1)][subbands+i]
		}
		out[i*stride] = even + odd
	}
}
