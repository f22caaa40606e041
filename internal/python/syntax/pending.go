// Package syntax parses Python.
package syntax

// Parse parses a script.
func Parse(source string) (*File, error) { panic("pending") }

// ParseParams parses a parameter list.
func ParseParams(source string) ([]Param, error) { panic("pending") }
