// Package acceptance holds the engine against recordings of real TensorFlow.
// It has only tests; README.md describes the recordings and how to add to them.
package acceptance
