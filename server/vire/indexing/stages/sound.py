"""The sound stage."""

from vire.indexing.stages.stage import Outcome, Stage

STAGE = Stage("sound", "sound", lambda _: "0", lambda _: Outcome(), inputs=("picture",))
