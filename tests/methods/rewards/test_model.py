import numpy as np
import pytest

from workings import explain, play_bandit, plots

CHANCES = {"red": 0.2, "green": 0.4, "blue": 0.7}


def test_rewards_follow_the_chances_and_exploration_its_share():
    play = play_bandit(CHANCES, n_rounds=400, exploration=0.3, n_runs=100)
    assert play.summary()["estimate"] == pytest.approx([0.2, 0.4, 0.7], abs=0.03)
    assert play.explored.mean() == pytest.approx(0.3, abs=0.01)
    assert np.bincount(play.choices[play.explored]) / play.explored.sum() == pytest.approx(
        1 / 3, abs=0.02
    )
    assert (play.choices[:, -100:] == 2).mean() == pytest.approx(0.8, abs=0.03)


def test_every_unexplored_choice_has_the_best_estimate_of_the_round_before():
    play = play_bandit(CHANCES, n_rounds=200)
    table = explain.bandit(play)
    estimates = np.array(table[list(CHANCES)])
    rounds = np.flatnonzero(table["why"] == "best")
    assert len(rounds) > 150
    taken = estimates[rounds - 1, play.choices[0, rounds]]
    assert np.array_equal(taken, estimates[rounds - 1].max(axis=1))
    assert estimates[-1] == pytest.approx(play.summary()["estimate"])


def test_ties_favor_no_action():
    play = play_bandit([0, 0], n_rounds=1000, exploration=0)
    assert play.choices.mean() == pytest.approx(0.5, abs=0.06)


def test_the_seed_fixes_the_play():
    first, again, other = (play_bandit(CHANCES, 50, random_state=s).rewards for s in (0, 0, 1))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_few_rounds_and_awkward_names_can_be_shown():
    play = play_bandit({"reward": 0.5, "_$5 or $9": 0.5, "<b>": 0.5}, n_rounds=2)
    assert "untried" in str(play)
    assert "<b>" not in play._repr_html_()
    assert explain.bandit(play).shape == (2, 6)
    assert len(plots.bandit(play).get_legend().get_texts()) == 3


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"chances": [0.5]}, "two actions"),
        ({"chances": {"a": 0.5, "b": 50}}, "chance of 'b'"),
        ({"chances": [0.5, None]}, "chance of 'action 2'"),
        ({"exploration": 10}, "exploration"),
        ({"n_rounds": 0}, "n_rounds"),
        ({"n_rounds": 10**10}, "memory"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        play_bandit(**{"chances": CHANCES} | settings)
