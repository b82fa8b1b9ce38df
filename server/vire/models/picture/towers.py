"""The two halves of a checkpoint as torch modules, from raw input to an embedding."""

import json
from pathlib import Path

import torch
from transformers import AutoModel

FILES = ["*.json", "*.safetensors"]


def load_checkpoint(folder: Path, dtype: torch.dtype = torch.float32) -> torch.nn.Module:
    return AutoModel.from_pretrained(folder, dtype=dtype).eval()


class ImageTower(torch.nn.Module):
    """Takes bytes, laid out as (image, row, column, RGB)."""

    def __init__(self, checkpoint: torch.nn.Module, folder: Path) -> None:
        super().__init__()
        self.checkpoint = checkpoint
        self.side: int = checkpoint.config.vision_config.image_size
        preprocessing = json.loads((folder / "preprocessor_config.json").read_bytes())
        self.register_buffer("mean", 255 * torch.tensor(preprocessing["image_mean"]))
        self.register_buffer("deviation", 255 * torch.tensor(preprocessing["image_std"]))

    def forward(self, images: torch.Tensor) -> torch.Tensor:
        pixels = ((images.float() - self.mean) / self.deviation).permute(0, 3, 1, 2)
        return self.checkpoint.get_image_features(pixels.to(self.checkpoint.dtype)).pooler_output


class TextTower(torch.nn.Module):
    """Takes rows of `table`, one per token. Inside the graph, its 400 MB would load slowly."""

    def __init__(self, checkpoint: torch.nn.Module) -> None:
        super().__init__()
        self.checkpoint = checkpoint
        self.length: int = checkpoint.config.text_config.max_position_embeddings
        embeddings = checkpoint.text_model.embeddings
        self.table = embeddings.token_embedding.weight.detach().half().numpy()
        embeddings.token_embedding = self._given = _Given()

    def forward(self, vectors: torch.Tensor) -> torch.Tensor:
        self._given.vectors = vectors
        unused_tokens = torch.zeros(1, self.length, dtype=torch.int64)
        return self.checkpoint.get_text_features(unused_tokens).pooler_output


class _Given(torch.nn.Module):
    vectors: torch.Tensor

    def forward(self, _: torch.Tensor) -> torch.Tensor:
        return self.vectors
