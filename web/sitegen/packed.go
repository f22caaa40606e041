package main

import (
	"bytes"
	"compress/gzip"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"
)

// packedSuffix ends the name of a file that the page inflates itself, so that it travels compressed from any host.
// It is not ".gz", which some hosts answer with a Content-Encoding that would make the browser inflate it first.
const packedSuffix = ".packed"

func gzipped(content []byte) ([]byte, error) {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	if _, err := packer.Write(content); err != nil {
		return nil, err
	}
	err := packer.Close()
	return packed.Bytes(), err
}

// movePacked replaces a file by its packed form in the folder out.
func movePacked(file, out string) error {
	content, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return errors.Join(writePacked(filepath.Join(out, filepath.Base(file)), content), os.Remove(file))
}

const (
	// frameSize is how much is compressed as one frame, which the page inflates in one go. Larger frames gain little.
	frameSize = 4 << 20
	// frameCache keeps each frame under the hash of its content, since packing a module takes many seconds.
	frameCache = "dist/frames"
	// skippableMagic starts a frame that other decoders pass over. Here it holds the size of the next frame, as in pzstd.
	skippableMagic = 0x184d2a50
)

// writePacked writes a file for fetchPacked in web/js/packed.js, compressed with Zstandard.
func writePacked(name string, content []byte) error {
	pieces := slices.Collect(slices.Chunk(content, frameSize))
	frames := make([][]byte, len(pieces))
	failures := make([]error, len(pieces))
	cores := make(chan struct{}, runtime.NumCPU())
	var working sync.WaitGroup
	for i, piece := range pieces {
		cores <- struct{}{}
		working.Go(func() {
			frames[i], failures[i] = frameOf(piece)
			<-cores
		})
	}
	working.Wait()
	if err := errors.Join(failures...); err != nil {
		return fmt.Errorf("packing %s: %w", name, err)
	}
	var packed []byte
	for _, frame := range frames {
		for _, word := range []uint32{skippableMagic, 4, uint32(len(frame))} {
			packed = binary.LittleEndian.AppendUint32(packed, word)
		}
		packed = append(packed, frame...)
	}
	return write(name+packedSuffix, packed)
}

// frameOf compresses with Zstandard's own library, whose strongest levels give an eighth less than any Go package.
func frameOf(piece []byte) ([]byte, error) {
	cached := filepath.Join(frameCache, fmt.Sprintf("%x", sha256.Sum256(piece)))
	if frame, err := os.ReadFile(cached); err == nil {
		return frame, os.Chtimes(cached, time.Time{}, time.Now())
	}
	command := exec.Command("node", "web/tools/zstd.js")
	command.Stdin = bytes.NewReader(piece)
	command.Stderr = os.Stderr
	frame, err := command.Output()
	if err != nil {
		return nil, err
	}
	// An interrupted build must not leave half a frame under its name.
	draft := cached + "." + rand.Text()
	return frame, errors.Join(write(draft, frame), os.Rename(draft, cached))
}

// forgetFrames removes the cached frames that no build has used since a time.
func forgetFrames(since time.Time) {
	entries, _ := os.ReadDir(frameCache) // A cache that cannot be cleaned only takes room.
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.ModTime().Before(since) {
			_ = os.Remove(filepath.Join(frameCache, entry.Name()))
		}
	}
}
