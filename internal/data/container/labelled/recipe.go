package labelled

import (
	"cmp"
	"path"

	"github.com/tensorloupe/tensorloupe/internal/data/codegen"
	"github.com/tensorloupe/tensorloupe/internal/format/picture"
)

// fullRecipe tells the starter code which files make each record. The survey must be done.
func (s *split) fullRecipe() codegen.Recipe {
	r := s.recipe
	r.Folder = s.home
	r.Feature = s.prefix()
	r.Classes = s.classes.names
	r.Colours = s.classes.colours
	for _, file := range s.tree.media {
		if isBelow(file.Path, s.home) {
			r.Around = append(r.Around, file.Path)
		}
	}
	for _, list := range r.Lists {
		for _, file := range s.tree.within[path.Dir(list)] {
			if file.Path == list {
				content, _ := readText(file) // Without its lines the code lists the files itself.
				r.ListLines = append(r.ListLines, linesOf(content)...)
			}
		}
	}
	for _, e := range s.entries {
		if e.file == nil {
			continue
		}
		item := codegen.RecipeItem{Path: e.file.Path, Name: e.name}
		partner := e.boxFile
		if s.format == formatMasks {
			partner = cmp.Or(e.classMask, e.objectMask)
		}
		if partner != nil {
			item.Partner = partner.Path
		}
		if partner != nil && r.Kind == "" && s.format == formatMasks {
			content, _ := partner.Content() // A mask that cannot be read is taken to be grey.
			r.Mask, _ = picture.ReadHeader(content)
		}
		if partner != nil || e.name != "" {
			r.Kind = string(s.format)
		}
		r.Items = append(r.Items, item)
	}
	r.HasKeypoints = s.parts&withKeypoints != 0
	return r
}
