package engine

import (
	"context"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/fix"
	"github.com/tensorloupe/tensorloupe/internal/protocol"
)

// maxFixElements bounds the elements that each of a search's many reruns computes.
const maxFixElements = 256

func (e *Engine) fix(ctx context.Context, request *protocol.FixRequest) (*protocol.FixReply, error) {
	report, err := fix.All(ctx, fix.Options{
		Options:  e.scriptOptions(&request.RunRequest),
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
