package catalog

// RecordOf reads a byte string from anywhere, such as a string tensor, as a record of a TFRecord file.
func RecordOf(raw []byte) *Record {
	return newRecord(Origin{Record: Nowhere, Offset: Nowhere}, raw)
}
