"""Keeps a checkpoint in half precision for a GPU. Runs in the child of `prepare_model`."""

import shutil
from pathlib import Path

import torch

from vire.models.picture.towers import FILES, load_checkpoint

__all__ = ["FILES", "convert"]


def convert(source: Path, target: Path) -> None:
    load_checkpoint(source, torch.float16).save_pretrained(target)
    shutil.copyfile(source / "preprocessor_config.json", target / "preprocessor_config.json")
