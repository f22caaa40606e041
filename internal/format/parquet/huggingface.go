package parquet

import "encoding/json"

// isMediaStruct recognises the struct in which Hugging Face keeps an image or an audio file.
func isMediaStruct(e *element) bool {
	if len(e.children) != 2 {
		return false
	}
	a, b := e.children[0].Name, e.children[1].Name
	return a == "bytes" && b == "path" || a == "path" && b == "bytes"
}

// nameClasses takes the names of each ClassLabel from Hugging Face's description of the features.
func nameClasses(leaves []*Leaf, description string) {
	var described struct {
		Info     struct{ Features any }
		Features any // where its first versions had them
	}
	if json.Unmarshal([]byte(description), &described) != nil {
		return
	}
	features := described.Info.Features
	if features == nil {
		features = described.Features
	}
	for _, leaf := range leaves {
		feature := itemOf(features)
		for _, key := range leaf.Path {
			name, _ := key.(string)
			feature = itemOf(feature[name])
		}
		if feature["_type"] != "ClassLabel" {
			continue
		}
		names, _ := feature["names"].([]any)
		for _, name := range names {
			text, _ := name.(string)
			leaf.ClassNames = append(leaf.ClassNames, text)
		}
	}
}

// itemOf looks through the two ways to describe a list, and returns the feature inside.
func itemOf(feature any) map[string]any {
	if list, ok := feature.([]any); ok && len(list) == 1 {
		return itemOf(list[0])
	}
	object, _ := feature.(map[string]any)
	if _, isTyped := object["_type"].(string); isTyped && object["feature"] != nil {
		return itemOf(object["feature"])
	}
	return object
}
