package tf

// SeedEpoch returns a comparable value that changes whenever the script calls
// tf.random.set_seed, which restarts the streams of seeded ops.
func (r *Run) SeedEpoch() any { return r.globalSeed }
