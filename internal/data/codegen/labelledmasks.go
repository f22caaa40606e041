package codegen

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tensorloupe/tensorloupe/internal/format/media"
)

func (l *labelledScript) readMasks() {
	l.listItems(nil)
	decode, channels := l.decodeMask()
	l.define("read_mask", "path", decode...)
	mask := `str(mask)`
	read := []string{`example["mask"] = read_mask(example.pop("mask_path"))`}
	if slices.ContainsFunc(l.Items, func(item RecipeItem) bool { return item.Partner == "" }) {
		mask = `str(mask) if mask.is_file() else ""`
		read = lines(fmt.Sprintf(`
path = example.pop("mask_path")  # It is empty if the image has no mask.
shape = [tf.shape(image)[0], tf.shape(image)[1], %d]
example["mask"] = tf.cond(path == "", lambda: tf.zeros(shape, tf.int32), lambda: read_mask(path))`, channels))
	}
	l.generate([]string{"mask = " + l.partnerOfPath()}, output{"mask_path", mask, "[]", "string"})
	d := l.parse(read...)
	if prepared, result := d.prepare(`example["image"]`); prepared != nil {
		l.addMap("prepare", "example", append(prepared,
			`example["image"] = `+result,
			"# Any other method would make up values between the classes.",
			`example["mask"] = tf.image.resize(example["mask"], [128, 128], method="nearest")`,
			"return example")...)
	}
}

// decodeMask returns the body of a function that gives the mask at a path as int32, and its number of channels.
func (l *labelledScript) decodeMask() (body []string, channels int) {
	const data = "tf.io.read_file(path)"
	lookUp := []string{
		"colours = tf.cast(tf.io.decode_image(" + data + ", channels=3, expand_animations=False), tf.int32)",
		"return class_of.lookup(tf.reduce_sum(colours * [0x10000, 0x100, 1], axis=-1, keepdims=True))",
	}
	const table = "class_of = tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(list(COLOURS), list(COLOURS.values())), 255)"
	switch header := l.Mask; {
	case header.Format == "":
		return l.decodeOtherMask(data), 1
	case header.Format == media.JPEG:
		return []string{"# JPEG blurs a mask, so each pixel is rounded to 0 or 1.", "return tf.cast(tf.io.decode_jpeg(" + data + ", channels=1) > 127, tf.int32)"}, 1
	case header.Palette && header.Format == media.PNG:
		l.setup = append(l.setup, strings.Join([]string{
			"# The classes are places in the masks' palette, but TensorFlow decodes only to colours.",
			fmt.Sprintf("png = Path(%s).read_bytes()", quote(l.firstAnnotated().Partner)),
			`start = png.index(b"PLTE") + 4`,
			`palette = png[start : start + int.from_bytes(png[start - 8 : start - 4], "big")]`,
			`COLOURS = {int.from_bytes(palette[3 * i : 3 * i + 3], "big"): i for i in reversed(range(len(palette) // 3))}`,
			table,
		}, "\n"))
		return lookUp, 1
	case header.Channels >= 3 && l.Colours != nil:
		var pairs []string
		for _, colour := range slices.Sorted(maps.Keys(l.Colours)) {
			pairs = append(pairs, fmt.Sprintf("0x%06X: %d", colour, l.Colours[colour]))
		}
		l.setup = append(l.setup, "COLOURS = "+filled("{", pairs, "}")+"\n"+table)
		return lookUp, 1
	case header.Bits == 16:
		return []string{"return tf.cast(tf.io.decode_png(" + data + ", channels=1, dtype=tf.uint16), tf.int32)"}, 1
	case header.Channels >= 3 || header.Format != media.PNG:
		return []string{"return tf.cast(tf.io.decode_image(" + data + ", channels=3, expand_animations=False), tf.int32)"}, 3
	}
	return []string{"return tf.cast(tf.io.decode_png(" + data + ", channels=1), tf.int32)"}, 1
}

// decodeOtherMask is for a format that tf.io lacks, such as TIFF.
func (l *labelledScript) decodeOtherMask(data string) []string {
	for _, column := range l.schema.Columns() {
		if strings.HasPrefix(column.Name, "image/segmentation/") && strings.HasSuffix(column.Name, "/encoded") {
			if d := l.decodePresent(column, data); d.call != "" {
				return []string{"return tf.cast(" + d.call + ", tf.int32)"}
			}
		}
	}
	return []string{"return tf.cast(tf.io.decode_image(" + data + ", expand_animations=False)[..., :1], tf.int32)"}
}
