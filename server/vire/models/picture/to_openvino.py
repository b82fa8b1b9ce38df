"""Converts a checkpoint for the CPU. Runs in the child of `prepare_model`."""

import json
from pathlib import Path

import numpy as np
import openvino
import torch
from tokenizers import Tokenizer

from vire.models.picture.towers import FILES, ImageTower, TextTower, load_checkpoint

__all__ = ["FILES", "convert"]


def convert(source: Path, target: Path) -> None:
    checkpoint = load_checkpoint(source)
    if checkpoint.config.model_type != "siglip":
        raise ValueError("it is not a fixed-resolution SigLIP or SigLIP2 checkpoint")
    image, text = ImageTower(checkpoint, source), TextTower(checkpoint)
    _save(image, torch.zeros(1, image.side, image.side, 3, dtype=torch.uint8), target / "image.xml")
    _save(text, torch.zeros(1, text.length, text.table.shape[1]), target / "text.xml")
    np.save(target / "tokens.npy", text.table)

    # The network reads its answer off the last position, so padding is part of the input.
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    padding = json.loads((source / "tokenizer_config.json").read_bytes())["pad_token"]
    tokenizer.enable_truncation(text.length)
    tokenizer.enable_padding(
        direction="right",
        pad_id=tokenizer.token_to_id(padding),
        pad_token=padding,
        length=text.length,
    )
    tokenizer.save(str(target / "tokenizer.json"), pretty=False)


def _save(tower: torch.nn.Module, example: torch.Tensor, path: Path) -> None:
    with torch.no_grad():
        model = openvino.convert_model(tower, example_input=example, input=list(example.shape))
    openvino.save_model(model, path, compress_to_fp16=True)
