package main

import (
	"fmt"
	"os"
	"path/filepath"
)

const goAppModule = "github.com/maxence-charriere/go-app/v9"

// go-app keeps its HTTP server in the same package as its components. The page
// calls none of it, but the initialisers of net/http and crypto/tls would
// still be linked, and cost half a megabyte after gzip.
var goAppServerFiles = []string{"http.go", "resource.go", "static.go", "wasm.go"}

// goAppStandIns is all that the rest of go-app needs of those files. The page
// has no URLs for go-app to rewrite.
const goAppStandIns = `package app

func isRemoteLocation(string) bool     { return false }
func isStaticResourcePath(string) bool { return false }
`

// trimGoApp copies go-app without its server into dir, and returns a go.mod for -modfile that uses the copy.
func trimGoApp(dir string) (modFile string, err error) {
	if _, err := output("go", "mod", "download", goAppModule); err != nil {
		return "", err
	}
	source, err := output("go", "list", "-m", "-f", "{{.Dir}}", goAppModule)
	if err != nil {
		return "", err
	}
	copied := filepath.Join(dir, "go-app")
	if err := os.CopyFS(filepath.Join(copied, "pkg"), os.DirFS(filepath.Join(source, "pkg"))); err != nil {
		return "", err
	}
	for _, name := range goAppServerFiles {
		if err := os.Remove(filepath.Join(copied, "pkg", "app", name)); err != nil {
			return "", fmt.Errorf("go-app has changed; see web/sitegen/goapp.go: %w", err)
		}
	}
	if err := write(filepath.Join(copied, "pkg", "app", "standins.go"), []byte(goAppStandIns)); err != nil {
		return "", err
	}
	modFile = filepath.Join(dir, "go.mod")
	for to, from := range map[string]string{
		filepath.Join(copied, "go.mod"): filepath.Join(source, "go.mod"),
		modFile:                         "go.mod",
		filepath.Join(dir, "go.sum"):    "go.sum",
	} {
		if err := copyFile(to, from); err != nil {
			return "", err
		}
	}
	_, err = output("go", "mod", "edit", "-replace", goAppModule+"=./"+filepath.ToSlash(copied), modFile)
	return modFile, err
}
