package python

// SourceSoFar returns the script up to the place that its top level is evaluating.
func (t *Thread) SourceSoFar() string {
	source := ""
	for f := t.frame; f != nil; f = f.caller {
		if !f.hidden && f.file != nil {
			source = f.file.Source[:f.span.Start]
		}
	}
	return source
}
