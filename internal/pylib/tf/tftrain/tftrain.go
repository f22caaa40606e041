// Package tftrain binds the protocol buffers of tf.train, and the writing of TFRecords.
//
//   - message.go: Example and its parts as Python objects.
//   - wire.go, text.go: their binary and text forms.
//   - writer.go: tf.io.TFRecordWriter.
package tftrain

import "github.com/tensorloupe/tensorloupe/internal/pylib/tf"

// Define adds these names to a library.
func Define(lib *tf.Library) {
	defineMessages(lib)
	defineWriter(lib)
}
