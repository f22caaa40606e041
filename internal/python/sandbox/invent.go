package sandbox

import "path"

// A Want says what a script asked for at a path.
type Want string

// The wants. The first two are also the operation of an *fs.PathError.
const (
	WantFile    Want = "open"
	WantFolder  Want = "readdir"
	WantMatches Want = "glob"
)

// Invent adds a file that stands for one which is not here. content is called each time that the file is opened.
func (s *FS) Invent(name string, content func() []byte) error {
	key := s.key(name)
	var made []string
	for dir := path.Dir(key); ; dir = path.Dir(dir) {
		if _, exists := s.stat(dir); exists {
			break
		}
		made = append(made, dir)
	}
	if err := s.mkdirAll(path.Dir(key), name); err != nil {
		return err
	}
	for _, dir := range made {
		s.layer[dir].isInvented = true
	}
	return s.put(key, &node{invent: content, isInvented: true})
}

// IsInvented reports whether Invent made a file or a folder.
func (s *FS) IsInvented(name string) bool {
	n := s.layer[s.key(name)]
	return n != nil && n.isInvented
}

// Peek lists a folder without recording it as missing. It returns nil if there is none.
func (s *FS) Peek(name string) []Entry { return s.list(s.key(name)) }

// inventedSize is the size that an invented file is said to have. It is not 0, because scripts skip empty files.
const inventedSize = 4096

func (n *node) size() int64 {
	if n.invent != nil {
		return inventedSize
	}
	if n.member != nil {
		return n.member.size
	}
	return int64(len(n.data))
}

// HasBindings reports whether Bind has been called.
func (s *FS) HasBindings() bool { return len(s.bindings) > 0 }
