//go:build !amd64 || purego

package jpeg

func vectorIDCT(_, _ *block, _ []byte, _ int) bool { return false }

func vectorYCC(_, _, _, _ []byte) int { return 0 }

func vectorDouble(_, _, _ []byte, _, _ uint64) int { return 0 }

type pairTable struct{}

func (*pairTable) build(*[1 << lookupBits]coefficient) {}

func (r *bitReader) readAC(table *huffman, b *block) (flat bool) { return r.plainAC(table, b) }

func vectorAccurate(*block, *[64]int32, []byte, int) bool { return false }
