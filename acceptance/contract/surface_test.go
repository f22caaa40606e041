package contract

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tensorloupe/tensorloupe/internal/door/cli"
)

var update = flag.Bool("update", false, "add what is new to surface.txt")

// TestSurface pins the Go API, the CLI's flags and the fields of its JSON. internal/door/saved pins links and workspaces.
func TestSurface(t *testing.T) {
	list, _ := filepath.Abs("surface.txt")
	text, err := os.ReadFile(list)
	if err != nil {
		t.Fatal(err)
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' })
	offered := slices.Concat(goAPI(t), flags(t), jsonFields(t))
	for _, line := range promised {
		if !slices.Contains(offered, line) {
			t.Errorf("a promise is broken: %s", line)
		}
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(promised, offered))))
	if *update {
		if err := os.WriteFile(list, []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if added := slices.DeleteFunc(all, func(line string) bool { return slices.Contains(promised, line) }); len(added) > 0 {
		t.Errorf("if these are to be kept for good, run this test with -update:\n%s", strings.Join(added, "\n"))
	}
}

// goAPI lists what is exported by every package that others can import.
func goAPI(t *testing.T) (lines []string) {
	for pkg := range imports(t) {
		names, _ := filepath.Glob("../../" + pkg + "/*.go")
		for _, name := range names {
			// The page is a program, whose root package only our own main and site builder can use.
			if pkg == "app" || pkg == "docs/rules" || strings.HasSuffix(name, "_test.go") || slices.Contains(strings.Split(pkg, "/"), "internal") {
				continue
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			if file.Name.Name != "main" && ast.FileExports(file) {
				for _, declaration := range file.Decls {
					for _, line := range describe(declaration) {
						lines = append(lines, "go "+pkg+": "+line)
					}
				}
			}
		}
	}
	return lines
}

func describe(declaration ast.Decl) (lines []string) {
	if f, ok := declaration.(*ast.FuncDecl); ok {
		if f.Recv != nil && !ast.IsExported(strings.Trim(typesOf(f.Recv), "(*)")) {
			return nil
		}
		return []string{fmt.Sprintf("func %s%s%s %s", typesOf(f.Recv), f.Name, typesOf(f.Type.Params), typesOf(f.Type.Results))}
	}
	group := declaration.(*ast.GenDecl)
	for place, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.ValueSpec:
			for _, name := range spec.Names {
				if group.Tok == token.CONST { // its place is its value, where iota counts
					lines = append(lines, fmt.Sprintf("const %s, number %d of its group", name, place))
				} else {
					lines = append(lines, "var "+name.Name)
				}
			}
		case *ast.TypeSpec:
			fields, isStruct := spec.Type.(*ast.StructType)
			if !isStruct {
				lines = append(lines, fmt.Sprintf("type %s %s", spec.Name, types.ExprString(spec.Type)))
				continue
			}
			lines = append(lines, fmt.Sprintf("type %s struct", spec.Name))
			for _, field := range fields.Fields.List {
				lines = append(lines, fmt.Sprintf("field %s%v %s", spec.Name, field.Names, types.ExprString(field.Type)))
			}
		}
	}
	return lines
}

// typesOf leaves out the names, which callers do not see.
func typesOf(list *ast.FieldList) string {
	if list == nil {
		return ""
	}
	var all []string
	for _, field := range list.List {
		all = append(all, slices.Repeat([]string{types.ExprString(field.Type)}, max(len(field.Names), 1))...)
	}
	return "(" + strings.Join(all, ", ") + ")"
}

func run(t *testing.T, args ...string) string {
	var out bytes.Buffer
	cli.Run(t.Context(), cli.Streams{Stdout: &out, Stderr: io.Discard}, args)
	return out.String()
}

func flags(t *testing.T) (lines []string) {
	for _, command := range regexp.MustCompile(`(?m)^  ([a-z]+) `).FindAllStringSubmatch(run(t, "--help"), -1) {
		lines = append(lines, "cli "+command[1])
		for _, found := range regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)`).FindAllStringSubmatch(run(t, command[1], "--help"), -1) {
			lines = append(lines, strings.TrimSpace("cli "+command[1]+" "+found[2]+" "+found[1]))
		}
	}
	return lines
}

func jsonFields(t *testing.T) (lines []string) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("../../acceptance/data")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
	shards, _ := filepath.Glob("words/*")
	shard, _ := os.ReadFile(shards[0])
	photos, _ := filepath.Glob("photos/*.jpg")
	photo, _ := os.ReadFile(photos[0])
	if err := errors.Join(os.Mkdir("plain", 0o700), os.Mkdir("yolo", 0o700)); err != nil {
		t.Fatal(err)
	}
	const head = "import tensorflow as tf\nprint(1)\ntf.print(2)\nds = tf.data.TFRecordDataset('/content/"
	for name, content := range map[string]string{
		"cut.tfrecord": string(shard[:len(shard)-1]),
		"notes.txt":    "no records",
		"rejected.py":  head + shards[0] + "').map(lambda r: (r.numpy(), {'n': 1}))",
		"failing.py":   head + shards[0] + "').map(tf.strings.to_number)",
		"warned.py":    "import tensorflow as tf\nds = tf.data.Dataset.range(12).shuffle(12).cache()",
		"plain/a.py":   "print(1)",
		"yolo/a.jpg":   string(photo),
		"yolo/a.txt":   "0 0.5 0.5 0.2 0.2\n",
		"yolo/b.txt":   "0 0.5 0.5 0.2 0.2\n",
	} {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, line := range []string{
		"inspect . notes.txt", "inspect --merge photos", "inspect --merge speech", "verify cut.tfrecord notes.txt", "repair cut.tfrecord notes.txt",
		"inspect --merge yolo", "convert yolo", "compare words " + shards[0], "run rejected.py", "run failing.py", "run absent.py", "check rejected.py", "check --all failing.py",
		"inspect --save cut.tlprofile cut.tfrecord", "compare cut.tlprofile cut.tlprofile",
		"fix rejected.py", "fix failing.py", "fix warned.py", "fix --warnings warned.py", "check rejected.py warned.py absent.py plain",
	} {
		args := append(strings.Fields(line), "--json")
		var document any
		if err := json.Unmarshal([]byte(run(t, args...)), &document); err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		lines = appendFields(lines, "json "+args[0]+" ", document)
	}
	return slices.Compact(slices.Sorted(slices.Values(lines)))
}

func appendFields(lines []string, path string, value any) []string {
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for key, item := range value {
			lines = appendFields(lines, path+"."+key, item)
		}
	case []any:
		for _, item := range value {
			lines = appendFields(lines, path+"[]", item)
		}
	default:
		lines = append(lines, fmt.Sprintf("%s %T", path, value))
	}
	return lines
}
