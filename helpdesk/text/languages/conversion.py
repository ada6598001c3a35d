"""Turns a BERT model's published weights into the small files that `bridge` runs.

A whole ONNX file would keep the table of 250,000 word pieces in memory. Apart from the layers, it can stay on disk.
"""

import json
import logging
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper, save
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.numpy import load_file

from helpdesk.text.languages.bridge import LAYERS, PIECES

_FUSED = "com.microsoft"  # onnxruntime's own operators


def convert(published: Path, folder: Path) -> None:
    weights, config = (
        load_file(published / "model.safetensors"),
        json.loads((published / "config.json").read_bytes()),
    )
    np.save(folder / PIECES, weights["embeddings.word_embeddings.weight"].astype(np.float16))
    save(_model(weights, config), published / LAYERS)
    logging.disable(logging.WARNING)  # it advises a step that this graph does not need
    quantize_dynamic(
        published / LAYERS,
        folder / LAYERS,
        op_types_to_quantize=["MatMul"],
        per_channel=True,
        reduce_range=True,  # without it, sums overflow on older processors
        weight_type=QuantType.QInt8,
        extra_options={"DefaultTensorType": TensorProto.FLOAT},
    )
    logging.disable(logging.NOTSET)


def _model(weights: dict[str, Any], config: dict[str, Any]) -> Any:
    """From `pieces`, (texts, tokens, dimensions), and their `positions`, (tokens,), to `tokens` of the same shape."""
    nodes: list[Any] = []
    constants: list[Any] = []

    def constant(array: Any) -> str:
        constants.append(numpy_helper.from_array(np.ascontiguousarray(array), f"constant{len(constants)}"))
        return constants[-1].name

    def node(kind: str, *inputs: str, **attributes: Any) -> str:
        nodes.append(helper.make_node(kind, inputs, [f"node{len(nodes)}"], **attributes))
        return nodes[-1].output[0]

    def dense(given: str, name: str) -> str:
        product = node("MatMul", given, constant(weights[f"{name}.weight"].T))
        return node("Add", product, constant(weights[f"{name}.bias"]))

    def normed_sum(one: str, other: str, name: str) -> str:
        scale, shift = (constant(weights[f"{name}.LayerNorm.{part}"]) for part in ("weight", "bias"))
        return node(
            "LayerNormalization", node("Add", one, other), scale, shift, epsilon=config["layer_norm_eps"]
        )

    places = (
        weights["embeddings.position_embeddings.weight"]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    state = normed_sum("pieces", node("Gather", constant(places), "positions"), "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(config["num_hidden_layers"])):
        parts = (dense(state, f"{layer}.attention.self.{part}") for part in ("query", "key", "value"))
        mixed = node("MultiHeadAttention", *parts, domain=_FUSED, num_heads=config["num_attention_heads"])
        state = normed_sum(
            state, dense(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output"
        )
        wide = node("Gelu", dense(state, f"{layer}.intermediate.dense"), domain=_FUSED)
        state = normed_sum(state, dense(wide, f"{layer}.output.dense"), f"{layer}.output")
    nodes.append(helper.make_node("Identity", [state], ["tokens"]))

    shape = ["texts", "tokens", config["hidden_size"]]
    inputs = [
        helper.make_tensor_value_info("pieces", TensorProto.FLOAT, shape),
        helper.make_tensor_value_info("positions", TensorProto.INT64, ["tokens"]),
    ]
    graph = helper.make_graph(
        nodes, "bert", inputs, [helper.make_tensor_value_info("tokens", TensorProto.FLOAT, shape)], constants
    )
    return helper.make_model(
        graph, opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)], ir_version=8
    )
