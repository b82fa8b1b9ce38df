"""A small generated folder whose content the real networks recognise."""

import cv2
import numpy as np

from tests.footage import take, texture, write_video

SIZE = (320, 180)
SECONDS = 2
"""The length of every shot."""

SUBTITLES = """1
00:00:00,200 --> 00:00:01,800
Welcome to the lighthouse.

2
00:00:04,200 --> 00:00:05,800
The keeper was painting <b>boats</b> & a < b sign.
"""


def shape(kind, colour, background):
    image = np.full((SIZE[1], SIZE[0], 3), background, np.uint8)
    if kind == "circle":
        cv2.circle(image, (160, 90), 60, colour, -1, cv2.LINE_AA)
    elif kind == "square":
        cv2.rectangle(image, (100, 30), (220, 150), colour, -1)
    else:
        cv2.fillPoly(image, [np.array([(160, 25), (85, 155), (235, 155)])], colour, cv2.LINE_AA)
    return image


RED_CIRCLE = shape("circle", (220, 20, 20), (255, 255, 255))
BLUE_SQUARE = shape("square", (20, 40, 220), (250, 220, 60))
GREEN_TRIANGLE = shape("triangle", (20, 200, 40), (30, 30, 40))


def shots_of(*images):
    return [frame for image in images for frame in take(image, 25 * SECONDS, pan=0)]


def write_sample_folder(folder):
    """shapes.mp4 (3 shots, subtitled), textures.mp4 (12), old.avi (2), stills/circle.png."""
    write_video(folder / "shapes.mp4", shots_of(RED_CIRCLE, BLUE_SQUARE, GREEN_TRIANGLE))
    (folder / "shapes.srt").write_text(SUBTITLES)
    write_video(folder / "textures.mp4", shots_of(*map(texture, range(12))))
    # No browser plays this one.
    write_video(folder / "old.avi", shots_of(texture(40), texture(41)), codec="mpeg4")
    (folder / "stills").mkdir()
    still = shape("circle", (230, 120, 10), (255, 255, 255))
    cv2.imwrite(str(folder / "stills" / "circle.png"), still[..., ::-1])
    (folder / "notes.txt").write_text("Not media.")
    return folder
