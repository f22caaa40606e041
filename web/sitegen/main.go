// Command sitegen builds the static site, and the gzipped copy of it that the
// CLI embeds. It runs in the repository's root, after `npm ci` in web/.
package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"html/template"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"time"

	goapp "github.com/maxence-charriere/go-app/v9/pkg/app"

	"github.com/tensorloupe/tensorloupe/app"
	"github.com/tensorloupe/tensorloupe/internal/door/csp"
	"github.com/tensorloupe/tensorloupe/internal/door/lesson"
	"github.com/tensorloupe/tensorloupe/internal/explorer"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
)

const (
	siteDir     = "dist/site"
	scratchDir  = "dist/scratch"
	embeddedDir = "internal/door/server/embedded/site"

	description = "Drop TFRecords, audio, images or arrays, paste tf.data code, and see every tensor at every step. It all runs in your browser."
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := build(); err != nil {
		log.Fatal("sitegen: ", err)
	}
}

// contents is what the page offers before the engine has loaded.
type contents struct {
	Samples []model.Sample
	Lessons []model.Lesson
}

func build() error {
	lessons, err := lesson.ReadAll(os.DirFS("lessons"))
	if err != nil {
		return fmt.Errorf("in lessons/:\n%w", err)
	}
	contents := contents{explorer.Samples(), lessons}
	layout, err := os.ReadFile("web/index.html")
	if err != nil {
		return err
	}
	if err := errors.Join(os.RemoveAll(siteDir), os.RemoveAll(scratchDir)); err != nil {
		return err
	}
	defer os.RemoveAll(scratchDir)
	defer forgetFrames(time.Now().Add(-time.Hour))
	staging := filepath.Join(siteDir, "assets")
	if err := compile(staging); err != nil {
		return err
	}
	err = writeThumbnails(staging, contents.Samples)
	if err != nil {
		return err
	}
	listed, err := json.Marshal(contents)
	if err != nil {
		return err
	}
	if err := writePacked(filepath.Join(staging, "contents.json"), listed); err != nil {
		return err
	}
	// A folder named by its content keeps a cache from mixing two builds.
	hash := sha256.New()
	// The page is part of the build: the service worker keeps it under the same name.
	fmt.Fprint(hash, string(layout), csp.Page)
	err = eachFile(staging, func(_ string, content []byte) error {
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
	if err := errors.Join(writePage(assets, layout, contents), writeRules(assets), writeManifest(assets), writeServiceWorker(assets)); err != nil {
		return err
	}
	return writeEmbedded()
}

func writePage(assets string, layout []byte, contents contents) error {
	page, err := template.New("page").Parse(string(layout))
	if err != nil {
		return err
	}
	var html bytes.Buffer
	err = page.Execute(&html, map[string]any{
		"Policy": csp.Page, "Description": description, "Assets": assets,
		"Page": template.HTML(goapp.HTMLString(&app.Page{Samples: contents.Samples, Lessons: contents.Lessons, Assets: assets})),
	})
	if err != nil {
		return err
	}
	return errors.Join(write(filepath.Join(siteDir, "index.html"), html.Bytes()), write(filepath.Join(siteDir, "files.json"), []byte(`{"files": []}`)))
}

func writeEmbedded() error {
	if err := os.RemoveAll(embeddedDir); err != nil {
		return err
	}
	total := 0
	err := eachFile(siteDir, func(name string, content []byte) error {
		packed, err := gzipped(content)
		if err != nil {
			return err
		}
		total += len(packed)
		return write(filepath.Join(embeddedDir, name+".gz"), packed)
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

func copyFile(to, from string) error {
	content, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return write(to, content)
}
