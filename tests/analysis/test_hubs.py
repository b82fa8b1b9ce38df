import numpy as np

from vire.analysis.hubs import QueryBank
from vire.analysis.meaning import unit


def test_a_picture_that_suits_every_text_no_longer_beats_the_right_ones():
    random = np.random.default_rng(0)
    common = unit(random.normal(size=128))
    subjects = unit(random.normal(size=(330, 128)))
    texts = unit(0.85 * common + 0.5 * subjects)
    bank, queries = QueryBank(texts[:300]), texts[300:]
    noise = unit(random.normal(size=(31, 128)))
    pictures = unit(np.vstack([0.5 * subjects[300:], 0.6 * common]) + noise)

    corrected = bank.directions(queries) @ pictures.T - bank.handicaps(pictures)

    assert np.mean((queries @ pictures.T).argmax(axis=1) == 30) > 0.9
    assert np.mean(corrected.argmax(axis=1) == np.arange(30)) > 0.9
