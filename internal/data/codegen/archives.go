package codegen

import (
	"fmt"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/unpacked"
	"github.com/tensorloupe/tensorloupe/internal/format/archive"
	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

// unpackArchives adds the lines that unpack the archives which the dataset's files are in.
func (s *script) unpackArchives() {
	archives := s.dataset.Archives()
	if archives == nil {
		return
	}
	s.use("import shutil")
	s.use("import os")
	lines := []string{"# TensorFlow cannot read inside an archive."}
	for _, a := range archives {
		lines = append(lines, fmt.Sprintf("if not os.path.isdir(%s):", quote(a.Folder)), "    "+unpackCall(a))
	}
	s.setup = append(s.setup, strings.Join(lines, "\n"))
}

func unpackCall(a *unpacked.Archive) string {
	arguments := quote(a.Path) + ", " + quote(a.Into)
	if a.Format == media.Zip && !strings.HasSuffix(a.Path, ".zip") {
		arguments += `, format="zip"`
	}
	if a.Format == archive.Tar {
		// The filter keeps a tar's names and links inside the folder, as zipfile always does.
		arguments += `, format="tar", filter="data"`
	}
	return "shutil.unpack_archive(" + arguments + ")"
}
