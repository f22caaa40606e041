// Images beside their annotations.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { png } from "./fixtures.js";
import { folderOf, visit } from "./user.js";

const black = png(40, 20, [0, 0, 0], [0, 0, 0]);

test("a COCO folder shows its boxes and polygons by name, says what is missing, and previews", async (t) => {
  const user = await visit(t);
  const coco = {
    images: [{ id: 1, file_name: "a.png", width: 40, height: 20 }, { id: 2, file_name: "gone.png" }],
    annotations: [{ id: 1, image_id: 1, category_id: 7, bbox: [4, 4, 12, 12], segmentation: [[4, 4, 16, 4, 16, 16, 4, 16]] }],
    categories: [{ id: 7, name: "<b>cat</b>" }],
  };
  const files = { "set/train/a.png": black, "set/annotations/instances_train.json": JSON.stringify(coco) };
  await user.page.setInputFiles("#pick-folder", join(folderOf(t, files), "set"));
  await user.sees(".dataset.selected .muted", /COCO dataset.*2 records/);
  await user.point(".detail .frame", 0.26, 0.52);
  await user.sees(".readout", /^\[10, 10, :\] = 0, 0, 0 · .*<b>cat<\/b> · box 0: <b>cat<\/b>$/);

  await user.press("Schema");
  await user.sees(".schema li", /but no file, in 1 record; the first: .*images\[1\] names gone\.png/);

  await user.press("Pipeline");
  await user.sees(".after .type", "float32[1,4]");
  assert.match(await user.code(), /instances_train\.json/);
});
