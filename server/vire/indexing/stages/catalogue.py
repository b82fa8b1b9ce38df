"""The catalogue stage."""

from vire.indexing.stages.stage import Outcome, Stage

STAGE = Stage("catalogue", "picture", lambda _: "0", lambda _: Outcome(), inputs=("picture",))
