"""Embeds a table's names with fastembed, and writes them in the binary format of PostgreSQL's COPY.

Usage: embed.py MODEL TABLE.csv OUTPUT
"""

import csv
import struct
import sys

from fastembed import TextEmbedding  # type: ignore[import-not-found, unused-ignore]
from fastembed.common.model_description import ModelSource, PoolingType  # type: ignore[import-not-found, unused-ignore]

DIMENSIONS = 384
COPY_START = b"PGCOPY\n\xff\r\n\0" + bytes(8)
COPY_END = b"\xff\xff"


def main(name: str, table: str, output: str) -> None:
    TextEmbedding.add_custom_model(
        model=name, pooling=PoolingType.MEAN, normalization=True, sources=ModelSource(hf=name), dim=DIMENSIONS
    )
    model = TextEmbedding(name)

    with open(table, encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    vectors = model.embed([row["name"] for row in rows])
    with open(output, "wb") as out:
        out.write(COPY_START)
        for row, vector in zip(rows, vectors, strict=True):
            # Two fields, each after its size: the id, and pgvector's header with the numbers.
            out.write(struct.pack(">hiiihh", 2, 4, int(row["id"]), 4 + 4 * DIMENSIONS, DIMENSIONS, 0))
            out.write(vector.astype(">f4").tobytes())
        out.write(COPY_END)


if __name__ == "__main__":
    main(*sys.argv[1:])
