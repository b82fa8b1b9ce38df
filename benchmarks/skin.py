"""The paper's skin filter: connected blocks of 10 x 10 pixels that have the colour of skin."""

import cv2
import numpy as np

_BLOCK = 10
# The usual box in Y, Cr and Cb, which holds skin of any lightness under white light.
_LOWEST, _HIGHEST = (0, 133, 77), (255, 173, 127)
# As many as the paper's window of 19 x 19 covers.
_FEWEST_BLOCKS = 4


def has_skin(rgb: np.ndarray) -> bool:
    skin = cv2.inRange(cv2.cvtColor(rgb, cv2.COLOR_RGB2YCrCb), _LOWEST, _HIGHEST)
    blocks = cv2.resize(skin, None, fx=1 / _BLOCK, fy=1 / _BLOCK, interpolation=cv2.INTER_AREA)
    regions = cv2.connectedComponentsWithStats((blocks > 127).astype(np.uint8))[2]
    return bool((regions[1:, cv2.CC_STAT_AREA] >= _FEWEST_BLOCKS).any())
