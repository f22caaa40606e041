package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/fix"
	"github.com/tensorloupe/tensorloupe/internal/protocol"
	"github.com/tensorloupe/tensorloupe/internal/script"
)

// maxFixElements bounds the elements that each of a search's many reruns computes.
const maxFixElements = 256

func (e *Engine) fix(ctx context.Context, request *protocol.FixRequest) (*protocol.FixReply, error) {
	report, err := fix.All(ctx, fix.Options{
		Options:  script.Options{Source: request.Source, Files: e.currentFiles().fs, Seed: request.Seed, Bindings: request.Bindings},
		Elements: int(min(max(fix.DefaultElements, request.Index+1), maxFixElements)),
	})
	if err != nil {
		return nil, err
	}
	reply := &protocol.FixReply{Source: report.Source}
	if diff := strings.Split(strings.TrimSuffix(fix.Diff("", request.Source, report.Source), "\n"), "\n"); len(diff) > 2 {
		reply.Diff = diff[2:]
	}
	for _, repair := range report.Fixed {
		reply.Repairs = append(reply.Repairs, protocol.Repair{Title: repair.Fix.Title, Note: repair.Fix.Note})
	}
	for _, repair := range report.Left {
		if !slices.Contains(reply.Reasons, repair.Reason) {
			reply.Reasons = append(reply.Reasons, repair.Reason)
		}
	}
	return reply, nil
}
