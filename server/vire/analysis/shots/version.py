"""Apart from the detector, so that planning does not load OpenCV."""

VERSION = "5"
