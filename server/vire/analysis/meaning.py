"""Embeddings as one signed byte per dimension.

A network's embeddings have a few large dimensions and many small ones. A fixed rotation
evens them out and keeps every cosine, so one scale suits all dimensions of any network,
and nothing has to be fitted to a library.
"""

import hashlib
from functools import cache

import numpy as np

# After the rotation a value is normal with deviation 1/sqrt(width); this many fit in a byte.
_DEVIATIONS = 4.5


def unit(vectors: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return (vectors / np.maximum(lengths, 1e-12)).astype(np.float32)


def byte_scale(width: int) -> float:
    """The length of a unit vector once it is encoded."""
    return 127 * width**0.5 / _DEVIATIONS


def rotate(vectors: np.ndarray) -> np.ndarray:
    """Into the space of stored embeddings: fixed sign changes, then a Hartley transform."""
    spectrum = np.fft.fft(vectors * _signs(vectors.shape[-1]), norm="ortho")
    return (spectrum.real - spectrum.imag).astype(np.float32)


def encode(embeddings: np.ndarray) -> np.ndarray:
    scaled = rotate(embeddings) * byte_scale(embeddings.shape[-1])
    return np.clip(np.rint(scaled), -127, 127).astype(np.int8)


def decode(stored: np.ndarray) -> np.ndarray:
    """Unit vectors, still rotated: compare them with `rotate(other)`."""
    return stored.astype(np.float32) / np.float32(byte_scale(stored.shape[-1]))


@cache
def _signs(width: int) -> np.ndarray:
    # A hash, unlike a random generator, is the same in every NumPy release.
    bits = np.frombuffer(hashlib.shake_128(b"vire").digest(width), np.uint8) & 1
    return 1 - 2 * bits.astype(np.float32)
