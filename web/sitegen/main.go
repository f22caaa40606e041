// Command sitegen builds the static site, and the gzipped copy of it that the
// CLI embeds. It runs in the repository's root, after `npm ci` in web/.
package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"html/template"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	goapp "github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app"
	"github.com/tensorloupe/tensorloupe/internal/engine"
	"github.com/tensorloupe/tensorloupe/web"
)

const (
	siteDir     = "dist/site"
	embeddedDir = "internal/server/embedded/site"
)

func main() {
	log.SetFlags(0)
	if err := build(); err != nil {
		log.Fatal("sitegen: ", err)
	}
}

func build() error {
	if err := os.RemoveAll(siteDir); err != nil {
		return err
	}
	staging := filepath.Join(siteDir, "assets")
	if err := compile(staging); err != nil {
		return err
	}
	// A folder named by its content keeps a cache from mixing two builds.
	hash := sha256.New()
	err := eachFile(staging, func(_ string, content []byte) error {
		_, err := hash.Write(content)
		return err
	})
	if err != nil {
		return err
	}
	assets := fmt.Sprintf("assets-%x", hash.Sum(nil)[:5])
	if err := os.Rename(staging, filepath.Join(siteDir, assets)); err != nil {
		return err
	}
	if err := writePage(assets); err != nil {
		return err
	}
	return writeEmbedded()
}

func compile(out string) error {
	goRoot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return fmt.Errorf("go env: %w", err)
	}
	runtime := filepath.Join(strings.TrimSpace(string(goRoot)), "lib", "wasm", "wasm_exec.js")
	commands := [][]string{
		{"web/node_modules/.bin/esbuild", "--bundle", "--minify", "--format=esm", "--log-level=warning",
			"--target=chrome111,firefox115,safari16.4", "--entry-names=[name]", "--loader:.svg=dataurl",
			"--alias:go-runtime=" + runtime, "--outdir=" + out,
			"web/js/boot.js", "web/js/worker.js", "web/js/editor.js", "web/css/style.css"},
	}
	for _, name := range []string{"page", "engine"} {
		commands = append(commands, []string{"go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w",
			"-o", filepath.Join(out, name+".wasm"), "./wasm/" + name})
	}
	for _, args := range commands {
		command := exec.Command(args[0], args[1:]...)
		command.Env, command.Stdout, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stdout, os.Stderr
		if err := command.Run(); err != nil {
			return fmt.Errorf("%s: %w", strings.Join(args, " "), err)
		}
	}
	icon, err := os.ReadFile("web/icon.svg")
	if err != nil {
		return err
	}
	return write(filepath.Join(out, "icon.svg"), icon)
}

func writePage(assets string) error {
	page, err := template.ParseFiles("web/index.html")
	if err != nil {
		return err
	}
	samples := engine.Samples()
	var html bytes.Buffer
	err = page.Execute(&html, map[string]any{
		"Policy": web.Policy, "Assets": assets, "Samples": samples,
		"Page": template.HTML(goapp.HTMLString(&app.Page{Samples: samples})),
	})
	if err != nil {
		return err
	}
	if err := write(filepath.Join(siteDir, "files.json"), []byte("[]\n")); err != nil {
		return err
	}
	return write(filepath.Join(siteDir, "index.html"), html.Bytes())
}

func writeEmbedded() error {
	if err := os.RemoveAll(embeddedDir); err != nil {
		return err
	}
	total := 0
	err := eachFile(siteDir, func(name string, content []byte) error {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		if _, err := packer.Write(content); err != nil {
			return err
		}
		if err := packer.Close(); err != nil {
			return err
		}
		total += packed.Len()
		return write(filepath.Join(embeddedDir, name+".gz"), packed.Bytes())
	})
	if err == nil {
		log.Printf("%s: %.2f MB gzipped", siteDir, float64(total)/1e6)
	}
	return err
}

func eachFile(dir string, visit func(name string, content []byte) error) error {
	files := os.DirFS(dir)
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		if err != nil {
			return err
		}
		return visit(name, content)
	})
}

func write(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, content, 0o644)
}
