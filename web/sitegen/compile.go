package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

var keepNames = flag.Bool("names", false, "name the wasm's functions for the browser's profiler; Go's own stack traces always have names and lines")

// coldPackages have no loop over pixels, samples or bytes. They are compiled
// without inlining, which makes the download a tenth smaller.
var coldPackages = []string{
	"./app/...", "./internal/door/...", "./internal/explorer/...", "./internal/check/...", "./internal/pylib/...", "./internal/python/...",
	"./internal/tfruntime/...", "./internal/base/...", "./internal/array/ragged", "./internal/format/pickle",
	"./internal/data/catalog", "./internal/data/workspace", "./internal/data/metadata", "./internal/data/codegen", "./internal/data/extract", "./internal/data/query",
	"./internal/data/samples", "./internal/data/container/arrays", "./internal/data/container/items", "./internal/format/ipynb", "./internal/format/media",
	"./internal/format/prototree", "./internal/format/tensorproto", "./internal/view/model", "./wasm/...",
	"./internal/data/container/tables", "./internal/format/parquet/pages",
	"context", "embed", "errors", "image/gif", "io/...", "log", "path/...", "sort", "unique", "golang.org/x/image/...", "golang.org/x/text/encoding/...",
	"./internal/view/scene", "./internal/view/export", "./internal/view/report",
	"archive/zip", "crypto/...", "encoding/json", "encoding/xml", "fmt", "math/big", "net/...", "os", "reflect", "regexp/...", "syscall", "text/...", "time",
	"github.com/aymanbagabas/...", "github.com/yuin/...", "go.yaml.in/...", "golang.org/x/text/unicode/...", goAppModule + "/...",
}

// compile writes the scripts, the styles and the wasm modules into out.
func compile(out string) error {
	goRoot, err := output("go", "env", "GOROOT")
	if err != nil {
		return err
	}
	modFile, err := trimGoApp(scratchDir)
	if err != nil {
		return err
	}
	module, lessons := filepath.Join(scratchDir, "tensorloupe.wasm"), filepath.Join(scratchDir, "lessons.wasm")
	parquet := filepath.Join(scratchDir, "parquet.wasm")
	wasm := []string{"go", "build", "-trimpath", "-buildvcs=false", "-tags=ondemand", "-modfile", modFile}
	if !*keepNames {
		wasm = append(wasm, "-ldflags=-s -w")
	}
	for _, pattern := range coldPackages {
		wasm = append(wasm, "-gcflags="+pattern+"=-l")
	}
	for _, command := range [][]string{
		esbuild("--format=esm", "--loader:.svg=dataurl", "--outdir="+out,
			"--alias:go-runtime="+filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"),
			"web/js/boot.js", "web/js/worker.js", "web/js/fetcher.js", "web/js/lesson-worker.js", "web/js/editor.js", "web/css/style.css"),
		slices.Concat(wasm, []string{"-o", module, "./wasm/site"}),
		slices.Concat(wasm, []string{"-o", lessons, "./wasm/lessons"}),
		slices.Concat(wasm, []string{"-o", parquet, "./wasm/parquet"}),
	} {
		if _, err := output(command...); err != nil {
			return err
		}
	}
	if err := errors.Join(rearrange(module), rearrange(lessons)); err != nil {
		return err
	}
	return errors.Join(
		movePacked(module, out), movePacked(lessons, filepath.Join(out, partsDir)), movePacked(filepath.Join(out, "editor.js"), out),
		movePacked(parquet, filepath.Join(out, partsDir)), writeParts(out), copyFile(filepath.Join(out, "icon.svg"), "web/icon.svg"), writeIcons(out),
	)
}

func esbuild(args ...string) []string {
	return append([]string{
		"web/node_modules/.bin/esbuild", "--bundle", "--minify", "--log-level=warning",
		"--target=chrome111,firefox115,safari16.4", "--entry-names=[name]",
	}, args...)
}

// output runs a command with Go's target set to wasm, and returns what it printed.
func output(args ...string) (string, error) {
	command := exec.Command(args[0], args[1:]...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	command.Stderr = os.Stderr
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w", strings.Join(args, " "), err)
	}
	return strings.TrimSpace(string(printed)), nil
}
