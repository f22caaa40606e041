package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"

	"cloud.google.com/go/storage"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/util/gcsx"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
)

var errUnknownScheme = errors.New("only local paths, gs:// and s3:// can be reached")

// A rangedSystem reads files from an offset. Beam's file systems, which list and write here, read
// only from the start, so each stretch of a shard would download all that lies before it.
type rangedSystem interface {
	// size returns an error that is fs.ErrNotExist if there is no such file.
	size(ctx context.Context, name string) (int64, error)
	openAt(ctx context.Context, name string, offset int64) (io.ReadCloser, error)
}

// systems holds a client for each scheme. One is made only once a path needs it, since that looks for credentials.
var systems = struct {
	sync.Mutex
	byScheme map[string]rangedSystem
}{byScheme: map[string]rangedSystem{}}

func systemOf(ctx context.Context, name string) (system rangedSystem, err error) {
	if isLocal(name) {
		return disk{}, nil
	}
	scheme, _, _ := strings.Cut(name, "://")
	systems.Lock()
	defer systems.Unlock()
	switch ctx := context.WithoutCancel(ctx); { // The client outlives this piece of work.
	case systems.byScheme[scheme] != nil:
		return systems.byScheme[scheme], nil
	case scheme == "gs":
		system, err = newGoogle(ctx)
	case scheme == "s3":
		system, err = newAmazon(ctx)
	default:
		err = errUnknownScheme
	}
	if err == nil {
		systems.byScheme[scheme] = system
	}
	return system, err
}

func bucketAndKey(name string) (bucket, key string) {
	_, rest, _ := strings.Cut(name, "://")
	bucket, key, _ = strings.Cut(rest, "/")
	return bucket, key
}

type disk struct{}

func (disk) size(_ context.Context, name string) (int64, error) {
	info, err := os.Stat(name)
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() {
		return 0, fmt.Errorf("%s is not a regular file", name)
	}
	return info.Size(), nil
}

func (disk) openAt(_ context.Context, name string, offset int64) (io.ReadCloser, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	if _, err := file.Seek(offset, io.SeekStart); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

type google struct{ client *storage.Client }

// newGoogle reads public buckets without credentials, as Beam's file system does.
func newGoogle(ctx context.Context) (google, error) {
	client, err := gcsx.NewClient(ctx, storage.ScopeReadOnly)
	if err != nil {
		client, err = gcsx.NewUnauthenticatedClient(ctx)
	}
	return google{client}, err
}

func (g google) object(name string) *storage.ObjectHandle {
	bucket, key := bucketAndKey(name)
	return g.client.Bucket(bucket).Object(key).ReadCompressed(true) // the stored bytes, whose size is known
}

func (g google) size(ctx context.Context, name string) (int64, error) {
	attributes, err := g.object(name).Attrs(ctx)
	if errors.Is(err, storage.ErrObjectNotExist) {
		return 0, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	if err != nil {
		return 0, err
	}
	return attributes.Size, nil
}

func (g google) openAt(ctx context.Context, name string, offset int64) (io.ReadCloser, error) {
	return g.object(name).NewRangeReader(ctx, offset, -1)
}

type amazon struct{ client *s3.Client }

func newAmazon(ctx context.Context) (amazon, error) {
	settings, err := config.LoadDefaultConfig(ctx)
	if err != nil {
		return amazon{}, err
	}
	// A range has no checksum of the service's, which the client would log for each request.
	return amazon{s3.NewFromConfig(settings, func(o *s3.Options) { o.DisableLogOutputChecksumValidationSkipped = true })}, nil
}

func (a amazon) size(ctx context.Context, name string) (int64, error) {
	bucket, key := bucketAndKey(name)
	head, err := a.client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: &bucket, Key: &key})
	if _, isMissing := errors.AsType[*types.NotFound](err); isMissing {
		return 0, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	if err != nil {
		return 0, err
	}
	if head.ContentLength == nil {
		return 0, fmt.Errorf("the service gives no size for %s", name)
	}
	return *head.ContentLength, nil
}

func (a amazon) openAt(ctx context.Context, name string, offset int64) (io.ReadCloser, error) {
	bucket, key := bucketAndKey(name)
	got, err := a.client.GetObject(ctx, &s3.GetObjectInput{Bucket: &bucket, Key: &key, Range: new(fmt.Sprintf("bytes=%d-", offset))})
	if err != nil {
		return nil, err
	}
	return got.Body, nil
}
