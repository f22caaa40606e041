package codegen

// A TableRecipe says how to read a table that names files.
type TableRecipe struct{}

func (l *labelledScript) readJoinedTable() {}
