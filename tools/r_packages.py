"""Read a data set from an installed R package, without R."""

import lzma
import zlib
from functools import partial
from pathlib import Path

import pandas as pd
import rdata

# R's index says how the objects are packed. Each starts with its length, in four bytes, and in
# the third form then with a letter.
RAW_LZMA = partial(lzma.decompress, format=lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA2}])
UNPACK = {1: lambda packed: zlib.decompress(packed[4:]), 3: lambda packed: RAW_LZMA(packed[5:])}


def r_data(package: Path, name: str) -> pd.DataFrame:
    """One table from the file in which R keeps all of a package's data."""
    index = rdata.read_rds(package / "data" / "Rdata.rdx")
    start, length = index["variables"][name]
    packed = (package / "data" / "Rdata.rdb").read_bytes()[start : start + length]
    unpacked = UNPACK[int(index["compressed"][0])](packed)
    return rdata.conversion.convert(rdata.parser.parse_data(unpacked, extension=".rds"))
