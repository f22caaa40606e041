// Package profile finds a dataset's schema, statistics and anomalies in one
// pass, in bounded memory. Profiles of parts merge, in any order, into exactly the
// profile of the whole, apart from rounding and from estimates, which stay within their bounds.
//
// Each value costs one look-up in a table of counts. While a feature has few
// distinct values that table is all there is, and every statistic is exact. When
// it fills, its rare values spill into sketches. docs/schema.md states the bounds.
//
// Adding records:
//
//   - profile.go: Profile; merge.go: merging two.
//   - feature.go: one feature; media.go: its images, audio and tensors; boxes.go: its boxes.
//
// Keeping a profile:
//
//   - stored.go: a profile that knows its shards; run.go: a stretch of one; shards.go: finding a record.
//   - read.go: profiling a stretch of a shard.
//   - file.go: the file and its version; pack.go: the layout of the counts; codec.go: numbers and lists as bytes.
//   - check.go: whether counts from a file can be true.
//
// The structures that do the counting:
//
//   - table.go: a hash table that keeps its order.
//   - distribution.go: counts of values, exact or with a known slack.
//   - sketch.go: what spills from them: moments, cells for quantiles, a distinct count.
//   - witnesses.go: the first records of each kind; fingerprints.go: records that repeat.
//
// Computing the results:
//
//   - summary.go: features; measure.go: the statistics of one distribution.
//   - anomalies.go: what is odd, and where; labels.go: classes without a name.
//   - compare.go: how two profiles differ; variation.go: in their strings.
//   - twins.go: every record of a dataset, to look others up in; apart.go: those that differ only in an id.
package profile
