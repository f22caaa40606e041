package explorer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tensorloupe/tensorloupe/internal/array/tensor"
	"github.com/tensorloupe/tensorloupe/internal/base/humanize"
	"github.com/tensorloupe/tensorloupe/internal/data/catalog"
	"github.com/tensorloupe/tensorloupe/internal/format/prototree"
	"github.com/tensorloupe/tensorloupe/internal/view/model"
	"github.com/tensorloupe/tensorloupe/internal/view/plot"
	"github.com/tensorloupe/tensorloupe/internal/view/scene"
	"github.com/tensorloupe/tensorloupe/tfrecord"
)

// How much of a large value is shown.
const (
	maxValues     = 500 // features of a record, or leaves of an element
	maxItems      = 4   // encoded values of a list
	maxTreeNodes  = 1500
	maxTextBytes  = 20_000
	cellTextBytes = 160
	cellNumbers   = 12
	// thumbNumbers is the size of the largest tensor that gets a thumbnail beside a line of code.
	thumbNumbers = 1 << 20
)

// notDecoded is said of a sound whose format has no decoder here.
const notDecoded = "Only its header is read, since there is no decoder for it here."

func leftOut(n int, noun string) *model.Value {
	return &model.Value{Summary: "and " + humanize.Counted(int64(n), "more "+noun)}
}

// briefText puts the start of a value on one line.
func briefText(it *scene.Item, numbers int) string {
	switch it.Class {
	case catalog.Message:
		tree, _ := prototree.Parse(it.Stored.Bytes[0])
		return clip(outline(tree), cellTextBytes)
	case catalog.Binary:
		data := it.Stored.Bytes[0]
		return fmt.Sprintf("%s: % x", it.Describe(), data[:min(len(data), 8)])
	}
	if it.Encoding.IsHeaderOnly() && it.Err == nil {
		return encoding(it)
	}
	data, err := it.Thumbnail()
	switch {
	case err != nil:
		return err.Error()
	case data.Tensor.DType() == tensor.String && data.Tensor.Size() == 1:
		return strings.ReplaceAll(text(data.Tensor.Strings()[0], cellTextBytes), "\n", "↵")
	}
	return plot.Brief(data, numbers)
}

// encoding describes how an item is stored, if its dtype and shape do not already say so.
func encoding(it *scene.Item) string {
	var words []string
	if count, name := it.Parts(); it.Count > 0 {
		words = append(words, humanize.Counted(int64(count), name))
	}
	switch it.Encoding {
	case "":
	case catalog.Raw, catalog.Base64, catalog.Zlib:
		words = append(words, string(it.Encoding)+" bytes")
	default:
		words = append(words, it.Encoding.Description())
	}
	if seconds := it.Seconds(); seconds > 0 {
		words = append(words, humanize.Rounded(seconds, 3)+" s")
	}
	return strings.Join(words, ", ")
}

// value shows the item with an ID, whole or at a step that is counted from 1.
func (sh *shownScene) value(id, step int) *model.Value {
	it := sh.item(id, step)
	whole := sh.item(id, 0)
	value := &model.Value{Name: it.Name, Problem: whole.Problem, Form: form(id, whole)}
	if isNull(it) {
		return &model.Value{Name: it.Name, Summary: "missing"}
	}
	if it.Class == catalog.Message || it.Class == catalog.Binary {
		showBytes(value, it.Field)
		return value
	}
	facts := append([]string{encoding(it), it.Details}, whole.Facts...)
	if it.SampleRate > 0 {
		facts = append(facts, humanize.Grouped(int64(it.SampleRate))+" Hz")
	}
	if parts, _ := it.Parts(); parts > 1 && it.Count == 0 {
		facts = append(facts, "a part of "+tensor.Known(it.Shape...).String())
	}
	value.Summary = strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), ", ")

	var err error
	if it.DType == tensor.String && tensor.Product(it.Shape) == 1 && it.Count == 0 && !sh.IsElement {
		var one *tensor.Tensor
		one, err = it.Tensor()
		if err == nil {
			value.Text = text(one.Strings()[0], maxTextBytes)
		}
	} else if it.Encoding.IsHeaderOnly() && it.DType != tensor.Invalid && it.Items() > 0 {
		value.Text, value.Sound = notDecoded, &model.Sound{ID: id, Step: step, Seconds: it.Seconds()}
	} else {
		value.Tensor, err = sh.draw(Plot{ID: id, Step: step})
	}
	err = cmp.Or(err, it.Err)
	if err != nil {
		value.Problem = err.Error()
	} else if it.Refusal != nil && value.Problem == "" {
		value.Problem = "TensorFlow's decoder would refuse this: " + it.Refusal.Error()
	}
	return value
}

func form(id int, it *scene.Item) *model.Form {
	if len(it.Settings) == 0 {
		return nil
	}
	return &model.Form{ID: id, Settings: it.Settings, Reading: it.Reading, Guessed: it.Guessed}
}

// showBytes spells out protobuf messages as trees, and other bytes in hex.
func showBytes(value *model.Value, field catalog.Field) {
	switch count := field.Items(); {
	case count > 1:
		value.Summary = humanize.Counted(int64(count), "value")
		for i, data := range field.Stored.Bytes[:min(count, maxItems)] {
			part := &model.Value{Name: fmt.Sprintf("%s[%d]", field.Name, i)}
			showBytes(part, catalog.Field{Class: field.Class, Stored: tfrecord.Bytes(data)})
			value.Parts = append(value.Parts, part)
		}
		if count > maxItems {
			value.Parts = append(value.Parts, leftOut(count-maxItems, "value"))
		}
		return
	case field.Class == catalog.Message:
		if data := field.Stored.Bytes[0]; prototree.Fields(data, func(prototree.Field) bool { return true }) {
			tree, _ := prototree.Parse(data)
			budget := maxTreeNodes
			value.Summary, value.Tree = field.Describe(), treeNodes(tree, &budget)
			return
		}
		value.Problem = "It is not a protocol buffer."
		field.Class = catalog.Binary
	}
	value.Summary, value.Hex = field.Describe(), field.Dump()
}

// text shows a string as it is, or quoted if it is empty or would otherwise hide something.
func text(s string, limit int) string {
	head, _ := plot.Clip(s, limit)
	hidden := func(r rune) bool { return r == utf8.RuneError || !unicode.IsGraphic(r) && r != '\n' && r != '\t' }
	if s == "" || strings.TrimSpace(s) != s || strings.ContainsFunc(head, hidden) {
		return plot.Quote(s, limit)
	}
	return clip(s, limit)
}

func clip(s string, limit int) string {
	if head, cut := plot.Clip(s, limit); cut {
		return head + "…"
	}
	return s
}

func treeNodes(nodes []prototree.Node, budget *int) []model.Node {
	out := []model.Node{}
	for i, node := range nodes {
		if *budget <= 0 {
			return append(out, model.Node{Text: leftOut(len(nodes)-i, "field").Summary})
		}
		*budget--
		shown := model.Node{Label: fmt.Sprint(int(node.Number))}
		if node.Children == nil {
			shown.Text = node.Value()
		} else {
			shown.Text, shown.Children = "{"+humanize.Counted(int64(len(node.Children)), "field")+"}", treeNodes(node.Children, budget)
		}
		out = append(out, shown)
	}
	return out
}

// outline puts the start of a protobuf tree on one line.
func outline(nodes []prototree.Node) string {
	var line strings.Builder
	for i, node := range nodes {
		if line.Len() > cellTextBytes {
			break
		}
		if i > 0 {
			line.WriteByte(' ')
		}
		if node.Children == nil {
			fmt.Fprintf(&line, "%d: %s", node.Number, node.Value())
		} else {
			fmt.Fprintf(&line, "%d {%s}", node.Number, outline(node.Children))
		}
	}
	return line.String()
}
