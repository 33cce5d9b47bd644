"""The one place that reads and writes users' tables, word lists and text files. `-` is standard input or output."""

from wordkin.tables.reading import read_batches, read_table, read_words
from wordkin.tables.table import Table
from wordkin.tables.text import read_text
from wordkin.tables.writing import FORMATS, table_writer, write_table

__all__ = [
    "FORMATS",
    "Table",
    "read_batches",
    "read_table",
    "read_text",
    "read_words",
    "table_writer",
    "write_table",
]
