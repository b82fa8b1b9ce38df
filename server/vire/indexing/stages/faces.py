"""The faces stage."""

from vire.indexing.stages.stage import Outcome, Stage

STAGE = Stage("faces", "picture", lambda _: "0", lambda _: Outcome(), inputs=("picture",))
