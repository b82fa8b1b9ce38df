"""The concepts of the VIRE paper that a picture shows, as the subjects that make each true."""

PAPER_SUBJECTS = {
    "outdoors": ("a place outdoors", "a landscape", "a street"),
    "people": ("a group of people", "a crowd"),
    "building": ("a building",),
    "road": ("a road",),
    "vegetation": ("plants", "trees", "grass"),
    "animal": ("an animal",),
    "car-truck-bus": ("a car", "a truck", "a bus"),
    "aircraft": ("an aircraft", "a helicopter"),
    "news-subject-monologue": ("one person talking to the camera", "a person giving a speech"),
    "non-studio-setting": ("a television studio",),
    "sporting-event": ("a sports match", "people playing sport"),
    "weather-news": ("a weather forecast",),
    "physical-violence": ("people fighting", "a battle"),
}

BY_ABSENCE = "non-studio-setting"
"""The one that its subjects make false."""
