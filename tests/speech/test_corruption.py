import numpy as np
import pytest

from tracker import Cnet, Dialog, InputError, Turn
from tracker.dialog import EPSILON
from tracker.dialog.references import word_errors
from tracker.speech.corruption import corrupt
from tracker.speech.sound_alikes import SoundAlikes

SENTENCES = ["I want two tickets, please.", "At 6:00 pm tonight", "yes", "no the late show at the Plaza"]
TEXT = [
    Dialog(
        str(number),
        tuple(Turn(Cnet.from_text(each), "request(time)", goals=(("day", "today"),)) for each in SENTENCES),
    )
    for number in range(50)
]


def turns(dialogs):
    return [turn for dialog in dialogs for turn in dialog.turns]


@pytest.fixture(scope="module")
def noisy():
    return corrupt(TEXT, 0.25)


@pytest.mark.parametrize("rate", [0, 0.1, 0.5])
def test_the_best_paths_have_the_chosen_error_rate(rate):
    assert word_errors(turns(corrupt(TEXT[:20], rate))).best_rate == pytest.approx(rate, abs=0.005)


def test_labels_stay_and_the_result_says_that_it_is_simulated(noisy):
    assert [(turn.transcript, turn.acts, turn.goals) for turn in turns(noisy)] == [
        (" ".join(turn.cnet.best_path()), turn.acts, turn.goals) for turn in turns(TEXT)
    ]
    assert all(
        each.source.startswith("Simulated from text, not recognised: 25% word errors, seed 1")
        for each in noisy
    )


def test_a_seed_decides_the_cnets():
    first, again, other = (turns(corrupt(TEXT[:2], 0.25, seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_scores_sum_to_one_and_rivals_hold_much_of_what_the_best_path_lacks(noisy):
    steps = [step for turn in turns(noisy) for step in turn.cnet.scores()]
    assert [sum(step.values()) for step in steps] == pytest.approx([1] * len(steps))
    errors = word_errors(turns(noisy))
    assert 0.2 < errors.oracle / errors.best < 0.6


def test_wrong_words_are_less_sure_than_right_ones(noisy):
    right, wrong = [], []
    for turn in turns(noisy):
        for best in (step.best for step in turn.cnet.steps if step.best.word != EPSILON):
            (right if best.word in turn.transcript.lower() else wrong).append(best.score)
    assert np.median(right) > 0.98 and 0.6 < np.median(wrong) < 0.85


@pytest.mark.usefixtures("pocketsphinx")
@pytest.mark.parametrize(("word", "rival"), [("thai", "tie"), ("2", "to"), ("night", "might")])
def test_rivals_sound_alike(word, rival):
    rivals = SoundAlikes([word]).draw(word, 8, np.random.default_rng(0))
    assert rival in rivals and word not in rivals


def test_other_alphabets_get_rivals_by_their_letters():
    assert SoundAlikes(["кофе", "кафе", "чай"]).draw("кофе", 1, np.random.default_rng(0)) == ["кафе"]


@pytest.mark.parametrize("rate", [25, -0.1, float("nan")])
def test_a_rate_outside_0_to_1_is_refused(rate):
    with pytest.raises(InputError, match="from 0 to 1, such as"):
        corrupt(TEXT, rate)
