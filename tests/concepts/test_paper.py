from vire.analysis import meaning
from vire.concepts.paper import PAPER_CONCEPTS
from vire.concepts.zero_shot import confidences
from vire.media.video import open_video
from vire.models.picture.encoders import image_encoder
from vire.progress import unreported

EXPECTED = {
    "cockatoo.mp4": {"animal": 1, "outdoors": 0, "car-truck-bus": 0},
    "rocky-stream.mp4": {"outdoors": 1, "people": 0, "aircraft": 0, "non-studio-setting": 1},
    "flower-opening.webm": {"vegetation": 1, "building": 0, "weather-news": 0},
    "sign-language-book.mkv": {"outdoors": 0, "animal": 0, "sporting-event": 0},
}


def test_plain_cases_fall_on_the_right_side(data):
    encoder, decided = image_encoder(), {}
    for name, expected in EXPECTED.items():
        with open_video(data / "clips" / name) as video:
            image = next(video.frames()).rgb((encoder.side, encoder.side))
        stored = meaning.encode(encoder.submit(image).result()[None])
        found = dict(
            zip(
                PAPER_CONCEPTS,
                confidences(tuple(PAPER_CONCEPTS.values()), stored, unreported)[0],
                strict=True,
            )
        )
        decided[name] = {concept: round(found[concept]) for concept in expected}
    assert decided == EXPECTED
