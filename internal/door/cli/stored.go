package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/data/profile"
)

// shardReport is a shard of a stored profile.
type shardReport struct {
	Path    string `json:"path"`
	Bytes   int64  `json:"bytes"`
	Records int64  `json:"records"`
}

// placeReport names a record by its shard, and its number among that shard's intact records.
type placeReport struct {
	Shard  string `json:"shard"`
	Record int64  `json:"record"`
	// File is where the shard is on this machine, if it was found.
	File string `json:"file,omitempty"`
}

// placeOf returns nil if there are no shards.
func placeOf(shards *profile.Shards, record int64) *placeReport {
	if shards == nil {
		return nil
	}
	run, number := shards.Find(record)
	return &placeReport{Shard: run.Path, Record: number}
}

// describeShards adds what a stored profile knows of its shards.
func (r *inspectReport) describeShards() {
	shards := r.profiled.Summary.Shards
	if shards == nil {
		return
	}
	if r.labelledReport == nil { // Splits share files, which have been counted once.
		r.Bytes = shards.Bytes()
	}
	r.Shards = []shardReport{}
	for _, run := range shards.Runs {
		r.Shards = append(r.Shards, shardReport{run.Path, run.Size, run.Records})
		r.Notes = append(r.Notes, run.Notes...)
	}
	reached := map[*profile.Run]string{}
	places := func(records []int64) (all []placeReport) {
		for _, record := range records {
			run, number := shards.Find(record)
			if _, isKnown := reached[run]; !isKnown {
				reached[run] = r.profiled.Reach(disk{}, run)
			}
			all = append(all, placeReport{run.Path, number, reached[run]})
		}
		return all
	}
	for i := range r.Anomalies {
		a := &r.Anomalies[i]
		a.Places, a.TwinPlaces = places(a.Records), places(a.Twins)
	}
}

// printWaysToRecords gives, for each anomaly of a stored profile, the command that shows the first of its records that is here.
func (r inspectReport) printWaysToRecords(w io.Writer) {
	const listed = 20
	var rows [][]string
	isAnyAway := false
	for _, a := range r.Anomalies {
		at := slices.IndexFunc(a.Places, func(place placeReport) bool { return place.File != "" })
		isAnyAway = isAnyAway || at < 0 && len(a.Places) > 0
		if at < 0 || len(rows) == listed {
			continue
		}
		file := a.Places[at].File
		if strings.HasPrefix(file, "-") {
			file = "./" + file
		}
		command := fmt.Sprintf("tensorloupe cat -n 1 --where 'index() == %d' %s", a.Places[at].Record, shellWord(file))
		rows = append(rows, []string{"  " + escape(strings.TrimSpace(a.Feature+" "+a.Kind)), escape(command)})
	}
	if rows != nil {
		fmt.Fprintln(w, "  To see a record of each anomaly:")
		printTable(w, rows)
	}
	if isAnyAway {
		fmt.Fprintln(w, "  Some of the shards are not here, or have changed. Where one is, `tensorloupe cat --where 'index() == N' SHARD` shows its record #N.")
	}
}

func saveProfile(ctx context.Context, streams Streams, path string, r inspectReport, inputs []string) int {
	if r.profiled == nil || ctx.Err() != nil {
		return streams.fail("%s was not written", path)
	}
	content, err := r.profiled.Encode(r.classNames)
	if err == nil {
		err = createFile(path, inputs, func(w io.Writer) error {
			_, err := w.Write(content)
			return err
		})
	}
	if err != nil {
		return streams.fail("%v", err)
	}
	return exitFine
}
