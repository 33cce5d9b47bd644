"""A sentence model from the Hugging Face hub or a folder, run with ONNX Runtime. Only its data is read, never code."""

import json
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from wordkin.errors import WordkinError, require, some
from wordkin.runtime.files import damage_reported
from wordkin.runtime.parallel import thread_count

_GRAPHS = ("onnx/model.onnx", "model.onnx")
_FILES = [*(f"{graph}*" for graph in _GRAPHS), "*config*.json", "modules.json", "tokenizer.json"]
_TOKENS_AT_ONCE = 2048
_USUAL_LENGTH = 512
# In the order in which sentence-transformers joins them. Each takes texts x tokens x width, without padding.
_POOLINGS = {
    "cls_token": lambda tokens: tokens[:, 0],
    "max_tokens": lambda tokens: tokens.max(axis=1),
    "mean_tokens": lambda tokens: tokens.mean(axis=1),
    "mean_sqrt_len_tokens": lambda tokens: tokens.sum(axis=1) / np.sqrt(tokens.shape[1]),
    "weightedmean_tokens": lambda tokens: np.average(tokens, 1, np.arange(1, tokens.shape[1] + 1)),
    "lasttoken": lambda tokens: tokens[:, -1],
}


def fetch(name: str) -> Path:
    """The folder of a model on the hub. Once it is on this machine, the network is left alone."""
    hub = require("huggingface_hub", "embeddings")
    with suppress(OSError, ValueError):
        folder = Path(hub.snapshot_download(name, allow_patterns=_FILES, local_files_only=True))
        if _graph(folder) and (folder / "tokenizer.json").is_file():
            return folder
    try:
        return Path(hub.snapshot_download(name, allow_patterns=_FILES))
    except Exception as error:  # each version of the client has its own family of errors
        cause = str(error).strip().partition("\n")[0][:200]
        raise WordkinError(
            f"{name!r} is no file or folder, and the Hugging Face hub did not give it: {cause}"
        ) from None


def _graph(folder: Path) -> Path | None:
    return next((folder / name for name in _GRAPHS if (folder / name).is_file()), None)


class OnnxModel:
    def __init__(self, folder: Path, name: str) -> None:
        graph = _graph(folder)
        if not graph or not (folder / "tokenizer.json").is_file():
            raise WordkinError(
                f"{name} has no onnx/model.onnx with a tokenizer.json; name an ONNX export, such as"
                " Xenova/all-MiniLM-L6-v2, or pass a SentenceTransformer"
            )
        self._runtime = require("onnxruntime", "embeddings")
        self._tokenizers = require("tokenizers", "embeddings")
        self._name = name
        self._folder = folder
        self._graph = graph
        self.files = sorted(
            {*graph.parent.glob(f"{graph.name}*"), *folder.glob("*.json"), *folder.glob("*/config.json")}
        )
        modules = {each["type"].rpartition(".")[2]: each["path"] for each in self._settings("modules.json") or ()}
        self._other_layers = sorted(set(modules) - {"Transformer", "Pooling", "Normalize"})
        pooling = self._settings(f"{modules.get('Pooling', '1_Pooling')}/config.json")
        self._poolings = [pool for mode, pool in _POOLINGS.items() if pooling.get(f"pooling_mode_{mode}")]
        if pooling and not self._poolings:
            raise WordkinError(
                f"{name} pools its tokens in a way that wordkin does not know; pass a SentenceTransformer"
            )

    def _settings(self, name: str) -> Any:
        path = self._folder / name
        with damage_reported(path, "JSON"):
            return json.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}

    @cached_property
    def _tokenizer(self) -> Any:
        limits = (
            self._settings("tokenizer_config.json").get("model_max_length"),
            self._settings("config.json").get("max_position_embeddings"),
        )
        most = min((int(each) for each in limits if each and each < 1e6), default=_USUAL_LENGTH)
        length = self._settings("sentence_bert_config.json").get("max_seq_length") or most
        truncation = {"direction": "Right", "max_length": length, "strategy": "LongestFirst", "stride": 0}
        settings = self._settings("tokenizer.json") | {"padding": None, "truncation": truncation}
        with damage_reported(self._folder / "tokenizer.json", "a tokenizer"):
            tokenizer = self._tokenizers.Tokenizer.from_str(json.dumps(settings))
            return (
                tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
            )  # from version 1; transformers needs 0

    @cached_property
    def _session(self) -> Any:
        options = self._runtime.SessionOptions()
        options.intra_op_num_threads = thread_count(None)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        with damage_reported(self._graph, "a sentence model"):
            return self._runtime.InferenceSession(str(self._graph), options, providers=["CPUExecutionProvider"])

    def encode(self, texts: list[str]) -> np.ndarray:
        """Texts of one length run together, so no padding is computed and none can touch a result."""
        if self._settings("sentence_bert_config.json").get("do_lower_case"):
            texts = list(map(str.lower, texts))
        tokens = [
            list(each.ids)
            for each in self._tokenizer.encode_batch([t.encode(errors="replace").decode() for t in texts])
        ]
        by_length = defaultdict(list)
        for row, ids in enumerate(tokens):
            by_length[len(ids)].append(row)
        vectors: list[Any] = [None] * len(texts)
        for length, rows in by_length.items():
            size = max(1, _TOKENS_AT_ONCE // max(length, 1))
            for start in range(0, len(rows), size):
                part = rows[start : start + size]
                for row, vector in zip(part, self._run(np.array([tokens[row] for row in part], np.int64)), strict=True):
                    vectors[row] = vector
        return np.array(vectors, np.float32)

    def _run(self, ids: np.ndarray) -> np.ndarray:
        positions = np.broadcast_to(np.arange(ids.shape[1]), ids.shape)
        known = {"input_ids": ids, "attention_mask": 0 * ids + 1, "token_type_ids": 0 * ids, "position_ids": positions}
        outputs = [each.name for each in self._session.get_outputs()]
        whole = "sentence_embedding" in outputs  # an export that has its own pooling and later layers
        if self._other_layers and not whole:
            raise WordkinError(
                f"{self._name} has {some(self._other_layers)} outside its ONNX file; pass a SentenceTransformer"
            )
        with damage_reported(self._graph, "a sentence model"):
            inputs = {each.name: np.ascontiguousarray(known[each.name]) for each in self._session.get_inputs()}
            [found] = self._session.run(["sentence_embedding" if whole else outputs[0]], inputs)
        return (
            found
            if found.ndim == 2
            else np.hstack([pool(found) for pool in self._poolings or [_POOLINGS["mean_tokens"]]])
        )
