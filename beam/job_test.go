package main

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/klauspost/compress/gzip"

	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/data/samples"
)

// start runs one of the programs that make test-beam has built. env is all of its environment.
func start(t *testing.T, env []string, program string, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	folder := os.Getenv("TENSORLOUPE_BIN")
	if folder == "" {
		t.Fatal("TENSORLOUPE_BIN must name the folder of the programs; run make test-beam")
	}
	var out, errs bytes.Buffer
	command := exec.CommandContext(t.Context(), filepath.Join(folder, program), args...)
	command.Env = append([]string{"HOME=" + t.TempDir(), "TMPDIR=" + t.TempDir()}, env...)
	command.Stdout, command.Stderr = &out, &errs
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return command.ProcessState.ExitCode(), out.String(), errs.String()
}

// figures returns the report of inspect, without what only a stored profile has, and without the one estimate that depends on order.
func figures(t *testing.T, args ...string) (code int, report map[string]any) {
	t.Helper()
	code, stdout, _ := start(t, nil, "tensorloupe", append([]string{"inspect", "--json"}, args...)...)
	var document struct{ Files []map[string]any }
	must(t, json.Unmarshal([]byte(stdout), &document))
	report = document.Files[0]
	delete(report, "path")
	delete(report, "shards")
	for _, anomaly := range report["anomalies"].([]any) {
		delete(anomaly.(map[string]any), "places")
		delete(anomaly.(map[string]any), "equal_to_places")
	}
	for _, feature := range report["features"].([]any) {
		for _, value := range feature.(map[string]any)["statistics"].(map[string]any) {
			if measure := value.(map[string]any); measure["exact"] == false {
				delete(measure, "top")
				delete(measure, "top_error")
				measure["mean"], measure["std"] = rounded{measure["mean"]}, rounded{measure["std"]}
			}
		}
	}
	return code, report
}

// rounded is a figure whose last digits depend on the order of the additions.
type rounded struct{ Value any }

var apartFromRounding = cmp.Comparer(func(a, b rounded) bool { return cmp.Equal(a.Value, b.Value, cmpopts.EquateApprox(1e-10, 1e-12)) })

// equalsInspect runs the job on some files, and compares its profile with that of one machine.
func equalsInspect(t *testing.T, files map[string][]byte, wantCode int) map[string]any {
	t.Helper()
	folder := t.TempDir()
	var paths []string
	for name, content := range files {
		paths = append(paths, filepath.Join(folder, name))
		must(t, os.WriteFile(filepath.Join(folder, name), content, 0o600))
	}
	slices.SortFunc(paths, catalog.CompareNames)
	output := filepath.Join(t.TempDir(), "all.tlprofile")
	code, stdout, stderr := start(t, nil, "tensorloupe-beam", "--input", folder+"/*", "--input", paths[0], "--output", output, "--split_bytes", "65536")
	if code != wantCode || !strings.Contains(stdout, " records in ") {
		t.Fatalf("exit code %d\n%s%s", code, stdout, stderr)
	}
	inspectCode, want := figures(t, append([]string{"--merge"}, paths...)...)
	storedCode, got := figures(t, output)
	if diff := cmp.Diff(want, got, apartFromRounding); diff != "" || inspectCode != wantCode || storedCode != wantCode {
		t.Errorf("exit codes %d and %d\n%s", inspectCode, storedCode, diff)
	}
	return got
}

func gzipped(t *testing.T, content []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write(content)
	must(t, err)
	must(t, w.Close())
	return packed.Bytes()
}

func TestGeneratedShardsEqualInspect(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(2, 3))
	broken := plainShard(t, random, 3000)
	for range 12 {
		broken = damaged(random, broken)
	}
	packed := gzipped(t, plainShard(t, random, 500))
	files := map[string][]byte{
		"part-8.tfrecord": plainShard(t, random, 12_000), "part-9.tfrecord": broken, "part-10.tfrecord.gz": packed,
		"part-11.tfrecord.gz": packed[:len(packed)/2], "part-12.tfrecord": nil,
	}
	for _, sample := range samples.All() {
		made, err := sample.Generate()
		must(t, err)
		for _, file := range made {
			if strings.Contains(file.Path, "tfrecord") {
				files[sample.Name+"-"+filepath.Base(file.Path)] = file.Data
			}
		}
	}
	report := equalsInspect(t, files, exitDamage)
	if report["records"].(float64) < 15_000 || len(report["lost"].([]any)) != 2 || report["compression"] != "mixed" {
		t.Errorf("%v records, %v, lost: %v", report["records"], report["compression"], report["lost"])
	}
}

func TestPublicShardsEqualInspect(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("../../shared/corpus/tfrecord/*/*")
	if paths == nil {
		t.Skip("the corpus of public files is not beside the repository")
	}
	files := map[string][]byte{}
	for _, path := range paths {
		if filepath.Ext(path) == ".json" {
			continue
		}
		content, err := os.ReadFile(path)
		must(t, err)
		name := filepath.Base(filepath.Dir(path)) + "-" + filepath.Base(path)
		files[name] = content
		if len(content) > 700_000 {
			content = bytes.Clone(content)
			clear(content[300_000:301_000])
			files["damaged-"+name] = content
		}
	}
	if report := equalsInspect(t, files, exitDamage); len(report["features"].([]any)) < 50 {
		t.Errorf("only %d features", len(report["features"].([]any)))
	}
}

func TestMistakesAreRefusedBeforeTheJob(t *testing.T) {
	t.Parallel()
	shard := filepath.Join(t.TempDir(), "a.tfrecord")
	content := plainShard(t, rand.New(rand.NewPCG(4, 5)), 3)
	must(t, os.WriteFile(shard, content, 0o600))
	for want, args := range map[string][]string{
		"--input and --output are needed": {"--input", shard},
		"in quotes":                       {"--output", shard + ".out", "--input", shard, shard},
		"no file matches":                 {"--output", shard + ".out", "--input", filepath.Dir(shard)},
		"only local paths, gs:// and s3":  {"--output", shard + ".out", "--input", "nowhere://a"},
		"must be at least 4096":           {"--output", shard + ".out", "--input", shard, "--split_bytes", "256"},
		"it is not a profile":             {"--output", shard, "--input", shard},
	} {
		if code, _, stderr := start(t, nil, "tensorloupe-beam", args...); code != exitFailed || !strings.Contains(stderr, want) {
			t.Errorf("%v: exit code %d, %s", args, code, stderr)
		}
	}
	if after, _ := os.ReadFile(shard); !bytes.Equal(after, content) {
		t.Error("the shard was changed")
	}
}
