// Package catalog says what a dataset, a record and a field are, whatever format
// they come from. It reads by ranges, and draws nothing. Package container finds
// the datasets among some files.
//
// Datasets:
//
//   - dataset.go: Dataset, with random access and a scan that can be resumed; arrays.go: a dataset of arrays.
//   - container.go: what a container must do to give a dataset its records.
//   - file.go: its files; names.go: their names; glob.go: a pattern that names them again.
//   - archives.go: the archives that they are in; joined.go: several datasets as one.
//   - loss.go: how much of a file is damaged.
//
// From records to fields:
//
//   - record.go: Record; example.go: the one parser of Examples.
//   - field.go: Field, which decodes on demand; blocks.go: a part at a time.
//   - features.go, content.go: what a feature holds, by its content; neighbours.go: by its name and the features beside it;
//     spectrograms.go: flat lists beside features such as n_mels.
//   - table.go: a dataset of rows; cells.go: a row as fields.
//   - glance.go: the same at a glance, without allocating.
//   - schema.go: a summary of the fields of many records.
//
// problem.go describes whatever cannot be read.
package catalog
