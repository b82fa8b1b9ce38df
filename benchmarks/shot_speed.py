"""`vire shots` against PySceneDetect and bare decoding, each as a whole process."""

import sys
import sysconfig
from functools import partial
from pathlib import Path

from benchmarks.common import argument_parser, median_seconds, print_table, run_quietly

BASELINE = "PySceneDetect, adaptive"
PYSCENEDETECT = """
import sys
from scenedetect import AdaptiveDetector, detect
print(detect(sys.argv[1], AdaptiveDetector()))
"""
DECODING = """
import sys, av
with av.open(sys.argv[1]) as container:
    container.streams.video[0].codec_context.thread_type = "AUTO"
    print(sum(1 for _ in container.decode(video=0)))
"""


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    vire = Path(sysconfig.get_path("scripts")) / "vire"
    for film in sorted(
        path for path in (options.data / "films").glob("*.*") if path.suffix != ".md"
    ):
        commands = {
            "vire shots": [vire, "shots", film, "--json"],
            BASELINE: [sys.executable, "-c", PYSCENEDETECT, film],
            "decoding alone, PyAV": [sys.executable, "-c", DECODING, film],
        }
        contenders = {name: partial(run_quietly, command) for name, command in commands.items()}
        seconds = median_seconds(contenders, options.runs)
        rows = [(name, taken, seconds[BASELINE] / taken) for name, taken in seconds.items()]
        print_table(film.name, ["", "seconds", "times as fast as PySceneDetect"], rows)


if __name__ == "__main__":
    main()
