"""Writes the Parquet files beside it. Run it in this folder, with pandas and pyarrow installed."""

from datetime import UTC, date, datetime, time
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

noon = datetime(2031, 6, 23, 12, 0, 0, 250000)
columns = {
    "id": pa.array([1, None], pa.int64()),
    "big": pa.array([2**64 - 1, None], pa.uint64()),
    "zip": pa.array(["10001", None]),
    "price": pa.array([Decimal("0.10"), None], pa.decimal128(20, 2)),
    "share": pa.array([1e-7, float("nan")], pa.float32()),
    "open": pa.array([True, None]),
    "day": pa.array([date(2031, 6, 23), None]),
    "local": pa.array([noon, None], pa.timestamp("ns")),
    "zoned": pa.array([noon.replace(tzinfo=UTC), None], pa.timestamp("ms", "Europe/Paris")),
    "time": pa.array([time(9, 30), None]),
    "bytes": pa.array([b"\xff\x00", None]),
    "address": pa.array([{"city": "Reno", "at": {"floor": 2}}, None]),
    "items": pa.array([[{"sku": "K1", "n": 1.5}, None], None]),
    "counts": pa.array([[("a", 1)], None], pa.map_(pa.string(), pa.int8())),
}
codecs = {"id": "snappy", "big": "gzip", "zip": "zstd", "price": "lz4", "share": "brotli"}
pq.write_table(pa.table(columns), "types.parquet", compression=codecs, store_schema=False, write_page_checksum=True)

frame = pd.DataFrame(
    {"took": pd.to_timedelta(["90min", None]), "month": pd.period_range("2031-12", periods=2, freq="M")},
    index=pd.RangeIndex(10, 14, 2, name="id"),
)
frame["quarter"] = frame["month"].dt.asfreq("Q")
latin = pa.array([b"caf\xe9", "\ufffd".encode()]).view(pa.string())
pq.write_table(pa.Table.from_pandas(frame).append_column("latin", latin), "pandas.parquet")

pq.write_table(pa.table({"v": [1]}), "plain.parquet", use_dictionary=False, write_statistics=False, store_schema=False)
