// Package tfimage binds a namespace of TensorFlow.
package tfimage

import "github.com/tensorloupe/tensorloupe/internal/pylib/tf"

// Define adds the namespace to a library.
func Define(*tf.Library) {}
