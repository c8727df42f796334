"""Problems on judging predicted classes."""

import numpy as np

from workings.evaluate.explain import classification as explain
from workings.exercises.dice import Dice
from workings.exercises.draft import Draft, Mistake

JUDGES = [  # who judged what, the positive class and the negative one
    ("A filter sorted {} messages", "spam", "genuine"),
    ("A quick test judged {} patients", "sick", "healthy"),
    ("A camera inspected {} tiles", "cracked", "sound"),
]
COUNTS = [("result", name) for name in ("TP", "FP", "FN", "TN")]
FALSE_POSITIVE = "A false positive is a negative row that was predicted positive."
FALSE_NEGATIVE = "A false negative is a positive row that was predicted negative."


def outcomes(dice: Dice) -> Draft:
    """Six rows, with every outcome among them."""
    story, yes, no = dice.pick(JUDGES)
    every = [(yes, yes), (no, yes), (yes, no), (no, no)]
    rows = dice.shuffled([*every, dice.pick(every), dice.pick(every)])
    truth, predicted = zip(*rows, strict=True)

    def named(*names: str) -> list[str]:
        return [names[every.index(row)] for row in rows]

    return Draft(
        "The four outcomes",
        f"{story.format('six')}. The positive class is {yes}. Write TP, FP, FN or TN for each row.",
        explain.outcomes(truth, predicted, yes),
        ["outcome"],
        [
            Mistake(
                "outcome",
                named("TP", "FN", "FP", "TN"),
                "The second letter tells what was predicted, and not what is true.",
            ),
            Mistake(
                "outcome",
                named("TN", "FP", "FN", "TP"),
                f"The prediction is right, but look again at which class is positive: {yes}.",
            ),
        ],
    )


def confusion(dice: Dice) -> Draft | None:
    """Four different counts that add up to a round number."""
    story, yes, no = dice.pick(JUDGES)
    n, tp, (fp, fn) = dice.pick([40, 50]), dice.whole(8, 18), dice.sample(range(2, 8), 2)
    tn = n - tp - fp - fn
    if tn <= tp:
        return None
    sizes = [tp, fp, fn, tn]
    truth, predicted = np.repeat([yes, no, yes, no], sizes), np.repeat([yes, yes, no, no], sizes)
    recall, precision = tp / (tp + fn), tp / (tp + fp)
    by = "You divided by the {}, which gives {}."
    return Draft(
        "Measures from a confusion matrix",
        f"{story.format(n)}. Of those that were {yes}, it called {tp} {yes} and {fn} {no}. Of "
        f"those that were {no}, it called {fp} {yes} and {tn} {no}. The positive class is {yes}. "
        "Name the four counts, and then work out each measure.",
        explain.measures(truth, predicted, yes),
        [*COUNTS, "value"],
        [
            Mistake(COUNTS[1], fn, f"Those are the false negatives. {FALSE_POSITIVE}"),
            Mistake(COUNTS[2], fp, f"Those are the false positives. {FALSE_NEGATIVE}"),
            Mistake((0, "value"), tp / n, "The true negatives are right answers too."),
            Mistake((1, "value"), precision, by.format("predicted positives", "precision")),
            Mistake((2, "value"), tn / (tn + fn), by.format("predicted negatives", "the NPV")),
            Mistake(
                (2, "value"), fp / (tn + fp), "That is the false positive rate. Put TN on top."
            ),
            Mistake((3, "value"), recall, by.format("rows that are positive", "sensitivity")),
            Mistake(
                (4, "value"), tn / (tn + fp), by.format("rows that are negative", "specificity")
            ),
            Mistake((5, "value"), tp / (tp + fp + fn), "F1 counts TP twice, above and below."),
        ],
        decimals=3,
        hidden=["fraction"],
    )


def screening(dice: Dice) -> Draft | None:
    """Percentages that give whole people."""
    ill = dice.pick([2, 4, 6, 8, 10, 12, 20])
    found, cleared = dice.sample([70, 75, 80, 85, 90, 95], 2)
    sick, well = 10 * ill, 1000 - 10 * ill
    yes, no = "predicted positive", "predicted negative"
    return Draft(
        "What to expect of a test",
        f"Of 1,000 people, {ill}% have an illness, which is the positive class. A test for it has "
        f"a sensitivity of {found}% and a specificity of {cleared}%. How many people do you expect "
        "in each cell?",
        explain.screening(ill / 100, found / 100, cleared / 100),
        ["total", (0, yes), (0, no), (1, no), (1, yes), ("total", yes), ("total", no)],
        [
            Mistake((0, yes), 10 * found, "Sensitivity is a share of the ill, not of everyone."),
            Mistake((0, yes), sick * cleared / 100, "For the ill, use the sensitivity."),
            Mistake((1, no), 10 * cleared, "Specificity is a share of the healthy alone."),
            Mistake(
                (1, yes),
                well * cleared / 100,
                "Specificity is the share of the healthy who test negative. These are the rest.",
            ),
        ],
    )


def baselines(dice: Dice) -> Draft:
    """Twenty training rows and twenty-five test rows."""
    late, late_in_test = dice.whole(2, 8), dice.whole(2, 11)
    training, test = np.array([late, 20 - late]), np.array([late_in_test, 25 - late_in_test])
    classes, result = ["late", "on time"], ("sum", "product")
    return Draft(
        "A baseline that guesses",
        f"Of 20 trains in the training rows, {late} ran late. Of 25 in the test rows, "
        f"{late_in_test} did. A baseline guesses at random, and names each class as often as it "
        "occurs in training. The sum of the products is its average accuracy on the test rows.",
        explain.baselines(np.repeat(classes, training), np.repeat(classes, test)),
        ["training share", "test share", "product", result],
        [
            Mistake("test share", test / 45, "Divide by the number of test rows alone."),
            Mistake("product", (training / 20) ** 2, "Use the training and the test share."),
            Mistake(result, test[1] / 25, "That is the accuracy of always saying 'on time'."),
        ],
        decimals=3,
    )
