package pyarrow_test

import (
	"testing"
	"testing/fstest"

	"github.com/tensorloupe/tensorloupe/internal/format/parquet/parquettest"
	"github.com/tensorloupe/tensorloupe/internal/pylib"
	"github.com/tensorloupe/tensorloupe/internal/python/pythontest"
	"github.com/tensorloupe/tensorloupe/internal/python/sandbox"
)

// The expected text is what pyarrow and pandas print for the same file.
func TestScriptsReadParquet(t *testing.T) {
	t.Parallel()
	thread := pylib.NewThread(t.Context(), 0)
	thread.Files = sandbox.New(fstest.MapFS{"t.parquet": {Data: parquettest.File(2, 3)}})
	got := pythontest.Output(thread, `import pandas as pd, pyarrow as pa, pyarrow.parquet as pq
print(pq.read_metadata("t.parquet").num_rows, pq.read_schema("t.parquet").names)
print([batch.num_rows for batch in pq.ParquetFile("t.parquet").iter_batches(batch_size=3)])
table = pq.read_table("t.parquet", columns=["label", "sizes"])
print(table.to_pylist()[:3], pa.concat_tables([table, table]).num_rows)
print(pd.read_parquet("t.parquet", columns=["label"])["label"].tolist())
`)
	const want = `6 ['label', 'name', 'sizes']
[3, 3]
[{'label': 0, 'sizes': None}, {'label': 1, 'sizes': []}, {'label': 0, 'sizes': [2, None]}] 12
[0, 1, 0, 1, 0, 1]
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
