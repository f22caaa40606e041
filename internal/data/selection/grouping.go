package selection

// A Regrouping is one correction of how files are grouped into datasets. One of its fields is set.
// Links and workspaces store it, so its JSON never changes.
type Regrouping struct {
	// Merge names the datasets that become one.
	Merge []string `json:"merge,omitempty"`
	// Split names the dataset that becomes one for each of its folders or shards.
	Split string `json:"split,omitempty"`
}

// Grouping is the user's say in how files make datasets.
type Grouping struct {
	// Arrays holds, by path, how an npy or npz file is split into records.
	Arrays map[string]ArrayMode
	// Regroupings are applied in order.
	Regroupings []Regrouping
	// ListedWhole names the remote tars whose files are all to be listed, which takes downloading them.
	ListedWhole []string
}
