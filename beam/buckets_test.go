package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// bucket answers as Cloud Storage and S3 do, for the one object data/a.tfrecord.
type bucket struct {
	t       *testing.T
	content []byte
	ranged  atomic.Int64 // the requests that start inside the object
}

func (b *bucket) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	object := fmt.Sprintf(`{"bucket": "data", "name": "a.tfrecord", "size": "%d"}`, len(b.content))
	switch r.URL.Path {
	case "/storage/v1/b/data/o":
		fmt.Fprintf(w, `{"items": [%s]}`, object)
	case "/storage/v1/b/data/o/a.tfrecord":
		fmt.Fprint(w, object)
	case "/data":
		fmt.Fprint(w, "<ListBucketResult><Contents><Key>a.tfrecord</Key></Contents></ListBucketResult>")
	case "/data/a.tfrecord":
		if span := r.Header.Get("Range"); span != "" && !strings.HasPrefix(span, "bytes=0-") {
			b.ranged.Add(1)
		}
		http.ServeContent(w, r, "", time.Unix(1, 0), bytes.NewReader(b.content))
	default:
		b.t.Errorf("the job asked for %s %s", r.Method, r.URL)
		http.NotFound(w, r)
	}
}

// environment sends every request of the clouds' clients to one server, those for credentials too.
func environment(server *httptest.Server) []string {
	return []string{
		"STORAGE_EMULATOR_HOST=" + server.URL, "GCE_METADATA_HOST=" + server.Listener.Addr().String(), "GOOGLE_CLOUD_UNIVERSE_DOMAIN=googleapis.com",
		"AWS_ENDPOINT_URL=" + server.URL, "AWS_EC2_METADATA_SERVICE_ENDPOINT=" + server.URL,
		"AWS_REGION=us-east-1", "AWS_ACCESS_KEY_ID=made-up", "AWS_SECRET_ACCESS_KEY=made-up",
	}
}

func TestBucketsAreReadByRanges(t *testing.T) {
	t.Parallel()
	content := plainShard(t, rand.New(rand.NewPCG(6, 7)), 400)
	local := filepath.Join(t.TempDir(), "a.tfrecord")
	must(t, os.WriteFile(local, content, 0o600))
	_, want := figures(t, local)
	for _, scheme := range []string{"gs", "s3"} {
		b := &bucket{t: t, content: content}
		server := httptest.NewServer(b)
		t.Cleanup(server.Close)
		output := filepath.Join(t.TempDir(), "a.tlprofile")
		code, _, stderr := start(t, environment(server), "tensorloupe-beam", "--input", scheme+"://data/*.tfrecord", "--output", output, "--split_bytes", "8192")
		if code != exitFine || stderr != "" {
			t.Fatalf("%s: exit code %d, %s", scheme, code, stderr)
		}
		if _, got := figures(t, output); !cmp.Equal(want, got) || b.ranged.Load() < 3 {
			t.Errorf("%s: %d ranges\n%s", scheme, b.ranged.Load(), cmp.Diff(want, got))
		}
	}
}
