"""The one place that reads and writes users' tables, word lists and text files. `-` is standard input or output."""

# ruff: noqa: F401
from wordkin.tables.layout import Hints
from wordkin.tables.matrices import write_matrix
from wordkin.tables.reading import read_batches, read_table, read_words
from wordkin.tables.table import Table
from wordkin.tables.text import read_text
from wordkin.tables.writing import FORMATS, output_format, table_writer, unused_name, write_table
