"""Problems on Bayes' rule and naive Bayes, and checks of a reader's own."""

from collections import Counter

import numpy as np

from workings.core.pipeline import make_pipeline
from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake, in_words
from workings.exercises.task import Arguments, task
from workings.methods.bayes import explain
from workings.methods.bayes.formulas import smoothed_shares
from workings.methods.bayes.multinomial import MultinomialNB
from workings.prepare.word_counts import CountVectorizer

RULE_STORIES = [  # the rows, their classes in sorted order, and what some of them have
    ("messages", ["genuine", "spam"], "a link"),
    ("patients", ["cold", "flu"], "a fever"),
    ("mushrooms", ["edible", "poisonous"], "spots"),
]
WORD_STORIES = [  # the texts, their classes in sorted order, and the vocabulary
    ("reviews", ["bad", "good"], ["cold", "food", "slow", "tasty"]),
    ("messages", ["genuine", "spam"], ["lunch", "today", "free", "win"]),
    ("headlines", ["money", "sport"], ["bank", "loss", "record", "goal"]),
]


def bayes_rule(dice: Dice) -> Draft | None:
    """Two classes of unequal size, whose priors and likelihoods are whole tenths."""
    things, classes, sign = dice.pick(RULE_STORIES)
    first = dice.pick([20, 30, 40, 60, 70, 80])
    sizes = np.array([first, 100 - first])
    tenths = np.array(sorted(dice.sample(range(1, 10), 2)))
    seen = sizes * tenths // 10
    if seen[0] == seen[1] or tenths.sum() == 10:
        return None
    x = np.repeat([sign, "none"] * 2, [seen[0], sizes[0] - seen[0], seen[1], sizes[1] - seen[1]])
    table = explain.bayes_rule({"what we see": x}, np.repeat(classes, sizes), sign)
    return Draft(
        "Bayes' rule",
        f"The table counts 100 {things}. A new one comes with {sign}. "
        "Find the probability of each class.",
        table,
        ["prior", "likelihood", "product", ("sum", "product"), "posterior"],
        [
            Mistake("likelihood", seen / 100, "You divided by all rows. Divide by this class's."),
            Mistake(
                "likelihood",
                seen / seen.sum(),
                f"You divided by the rows with {sign}. A likelihood is a share of the class.",
            ),
            Mistake("product", sizes / 100 + tenths / 10, "You added. Multiply the two."),
            Mistake(
                "posterior",
                tenths / tenths.sum(),
                "You shared out the likelihoods, which forgets the priors. Share out the products.",
            ),
        ],
        decimals=2,
    )


def naive_bayes(dice: Dice) -> Draft | None:
    """Three short texts, and a new one of two words, one of which a class has never used."""
    things, classes, vocabulary = dice.pick(WORD_STORIES)
    labels = [0, dice.whole(0, 1), 1]
    texts = [[dice.pick(vocabulary[at : at + 3]) for _ in range(dice.whole(2, 3))] for at in labels]
    new = sorted(dice.sample(vocabulary, 2))
    uses = [Counter[str](), Counter[str]()]
    for text, at in zip(texts, labels, strict=True):
        uses[at].update(text)
    counts = np.array([[used[word] for used in uses] for word in new])
    totals = np.array([used.total() for used in uses])
    if len(uses[0] | uses[1]) < len(vocabulary) or np.count_nonzero(counts) != 3:
        return None
    written, names = [" ".join(text) for text in texts], [classes[at] for at in labels]
    model = make_pipeline(CountVectorizer(), MultinomialNB()).fit(written, names)
    table = explain.naive_bayes(model, " ".join(new))
    slips = [
        (counts / totals, "You left out the smoothing. Add 1 to the count of every word."),
        (
            (counts + 1) / totals,
            "The total must be smoothed too: it grows by 1 for each different word.",
        ),
    ]
    known = in_words(f'"{text}" ({name})' for text, name in zip(written, names, strict=True))
    return Draft(
        "Naive Bayes on words",
        f'Three {things} read {known}. A new one reads "{" ".join(new)}". Find each class\'s '
        "probability. A word's likelihood is its share of the class's words, after adding 1 to the "
        "count of each of the four words. The priors are not smoothed.",
        table,
        [(row, name) for name in classes for row in (0, 1, 2, "product")]
        + [("probability", name) for name in classes],
        [
            Mistake((word + 1, classes[at]), shares[word, at], message)
            for shares, message in slips
            for word, at in np.ndindex(2, 2)
        ],
        decimals=3,
    )


def some_texts(dice: Dice, size: int) -> list[list[str]]:
    words = WORD_STORIES[0][2]
    return [[dice.pick(words) for _ in range(dice.whole(1, 4))] for _ in range(size)]


def texts_and_vocabulary(dice: Dice, size: int) -> Arguments:
    return some_texts(dice, size), sorted(WORD_STORIES[0][2])


def labelled_texts_and_a_new_one(dice: Dice, size: int) -> Arguments:
    labels = dice.shuffled(["bad", "good", *(dice.pick(["bad", "good"]) for _ in range(size - 1))])
    return some_texts(dice, size + 1), labels, some_texts(dice, 1)[0]


def counts_of(texts: list[list[str]], vocabulary: list[str]) -> list[list[int]]:
    return [[text.count(word) for word in vocabulary] for text in texts]


TEXTS = [["cold", "food"], ["tasty", "tasty", "food"], ["tasty"]]


@task(texts_and_vocabulary, example=(TEXTS[1:], ["cold", "food", "tasty"]))
def check_word_shares(texts: list[list[str]], vocabulary: list[str]) -> dict[str, float]:
    """Take one class's texts, each a list of words, and a list of all known words. Add 1 to the
    count of every known word, and return a dictionary with each one's share of the total.
    """
    shares = smoothed_shares(np.sum(counts_of(texts, vocabulary), axis=0), alpha=1)
    return dict(zip(vocabulary, shares.tolist(), strict=True))


@task(
    labelled_texts_and_a_new_one,
    example=(TEXTS, ["bad", "good", "good"], ["tasty", "food"]),
    awkward=[(TEXTS, ["bad", "good", "good"], new) for new in ([], ["unheard", "cold"])],
)
def check_log_scores(texts: list[list[str]], labels: list[str], new: list[str]) -> dict[str, float]:
    """Take texts, each a list of words, their labels, and a new text. Return a dictionary that
    gives each label the natural logarithm of its prior, plus that of its smoothed share of each
    word of the new text. Skip a word that is in none of the texts.
    """
    vocabulary = sorted({word for text in texts for word in text})
    model = MultinomialNB().fit(counts_of(texts, vocabulary), labels)
    scores = model.predict_joint_log_proba(counts_of([new], vocabulary))[0]
    return dict(zip(model.classes_.tolist(), scores.tolist(), strict=True))
