"""The 15 concepts of the VIRE paper, described for the picture network."""

from vire.concepts.prompts import Prompts

# What footage mostly shows. A concept is present when it fits better than all of these.
_ROOM = "a photo of a room indoors"
_PERSON = "a photo of a person"
_OBJECT = "a close-up photo of an object"
_TEXT = "a title card with text"
_LANDSCAPE = "a photo of a landscape"
_CARTOON = "a frame of an animated film"
_ANYTHING = (_ROOM, _PERSON, _OBJECT, _TEXT, _LANDSCAPE, _CARTOON, "a photo")
_STUDIO = ("a television studio with a presenter", "a talk show on a studio set")


def _thing(*descriptions: str, unlike: tuple[str, ...] = ()) -> Prompts:
    return Prompts(tuple(f"a photo of {each}" for each in descriptions), (*_ANYTHING, *unlike))


PAPER_CONCEPTS = {
    "outdoors": Prompts(
        ("a photo taken outdoors", _LANDSCAPE, "a photo of a street", "a photo of a field"),
        ("a photo taken indoors", _ROOM, _OBJECT, _TEXT, "a close-up photo of a face"),
    ),
    "news-subject-face": Prompts(
        ("a close-up photo of a person's face", "a person being interviewed"),
        (_ROOM, _OBJECT, _TEXT, _LANDSCAPE, _CARTOON, "a photo of an animal", "people far away"),
    ),
    "people": _thing("a group of people", "a crowd", "three people", "several people"),
    "building": _thing("a building", "a house", "buildings in a city"),
    "road": _thing("a road", "a street", "a highway", "a dirt track"),
    "vegetation": Prompts(
        tuple(f"a photo of {each}" for each in ("trees", "plants", "grass", "a forest", "flowers")),
        (_ROOM, _PERSON, _OBJECT, _TEXT, _CARTOON, "a photo of a city", "a photo of a desert"),
    ),
    "animal": _thing("an animal", "a bird", "a dog", "a cat", "a horse", "a wild animal", "a fish"),
    "female-speech": _thing("a woman speaking", "a woman talking", unlike=("a photo of a man",)),
    "car-truck-bus": _thing("a car", "a truck", "a bus", "cars in traffic"),
    "aircraft": _thing("an airplane", "a helicopter", "an aircraft in flight"),
    "news-subject-monologue": _thing(
        "a person giving a speech", "one person talking to the camera", "a press conference"
    ),
    "non-studio-setting": Prompts(_ANYTHING, _STUDIO),
    "sporting-event": _thing("a sports match", "athletes competing", "a race", "a stadium game"),
    "weather-news": _thing("a television weather forecast", "a weather map"),
    "physical-violence": _thing("people fighting", "a battle", "an explosion", "a gunfight"),
}
