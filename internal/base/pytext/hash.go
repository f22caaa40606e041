package pytext

import "hash/maphash"

var hashSeed = maphash.MakeSeed()

// Hash returns the hash of a str or bytes, which is never negative. As in Python, it differs between processes.
func Hash(s string) int64 { return int64(maphash.String(hashSeed, s) >> 1) }
