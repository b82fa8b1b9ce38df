"""Every stage. A new one is a file in this folder and a line here."""

from vire.indexing.stages import concepts, picture, scenes, screen_text, speech, subtitles

FIRST = picture.STAGE
"""All others wait for it, because it finds out whether the file is media at all."""

STAGES = {
    stage.name: stage
    for stage in (
        FIRST,
        subtitles.STAGE,
        concepts.STAGE,
        scenes.STAGE,
        speech.STAGE,
        screen_text.STAGE,
    )
}
