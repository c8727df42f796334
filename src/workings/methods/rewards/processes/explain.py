"""Discounting, one sweep of value iteration, and the updates of Q-learning."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from workings.core.checks import as_numbers
from workings.core.settings import check_choice, check_number, check_result
from workings.methods.rewards.processes.learning import Step, blank_q, moved_toward, update
from workings.methods.rewards.processes.planning import Plan, look_ahead
from workings.methods.rewards.processes.process import DecisionProcess, check_process, has_parts
from workings.tables.arrays import Data
from workings.tables.column_terms import Each, Either, Reference
from workings.tables.formatting import sentences
from workings.tables.sheet import Sheet
from workings.tables.terms import Term, apply, as_term, words
from workings.tables.worked_table import WorkedTable


def discounted_return(rewards: Data, discount: float = 0.9) -> WorkedTable:
    """What a run of rewards is worth at its start, when each step of waiting shrinks a reward.

    Examples:
        >>> discounted_return([0, 4, 8], 0.5).arithmetic("return", "worth now")
        '0 + 2 + 2 = 4'
    """
    check_number("discount", discount, 0, 1)
    amounts = as_numbers(rewards, "rewards", "explain.discounted_return")
    waits = np.arange(len(amounts))
    weights = float(discount) ** waits
    sheet = Sheet()
    wait, reward = sheet.given("wait", waits), sheet.given("reward", amounts)
    weight = sheet.computed("weight", weights, apply("^", discount, wait))
    sheet.total(sheet.computed("worth now", amounts * weights, reward * weight), "return")
    return sheet.table(note=f"Each step of waiting multiplies a reward by {discount:g}.")


def value_sweep(plan: Plan) -> WorkedTable:
    """The last sweep of `value_iteration`. Pass `n_sweeps` there to see an earlier one.

    Examples:
        >>> from workings import GridWorld, value_iteration
        >>> plan = value_iteration(GridWorld("S.G"), discount=0.5, n_sweeps=2)
        >>> value_sweep(plan).arithmetic(0, "right")
        '0 + 0.5 × 1 = 0.5'
    """
    check_result(plan, Plan, "value_iteration")
    moves, states = plan.process.moves, list(plan.best_actions)
    sheet = Sheet()
    sheet.given("state", states)
    old = sheet.given("old value", [plan.before[state] for state in states])
    old_values = {state: old[at] for at, state in enumerate(states)}

    def worth(state: str, action: str) -> Term | None:
        parts = []
        for chance, next_state, reward in moves[state].get(action, []):
            ahead = look_ahead(
                as_term(reward), as_term(plan.discount), old_values.get(next_state, 0)
            )
            parts.append(ahead if chance == 1 else chance * ahead)
        return apply("+", *parts) if parts else None

    columns: dict[str, Reference] = {}
    for action in plan.process.actions:
        formula = Either(range(len(states)), [worth(state, action) for state in states])
        worths = [plan.q[state].get(action, np.nan) for state in states]
        columns[action] = sheet.computed(action, worths, formula)
    highest = Each([apply("max", *(columns[a] for a in moves[state])) for state in states])
    new = sheet.computed("new value", [plan.values[state] for state in states], highest)
    best = [_either(plan.best_actions[state], len(moves[state])) for state in states]
    sheet.chosen("best", best, words("The highest is {}", new))
    rule = (
        f"Sweep {plan.n_sweeps:,}. An action is worth the sum of chance × (reward + "
        f"{plan.discount:g} × old value of the next state)."
    )
    ends = "An end has the value 0." if len(states) < len(moves) else ""
    return sheet.table(note=sentences(rule, ends), blank="")


def q_updates(
    process: DecisionProcess,
    steps: Sequence[Any],
    discount: float = 0.9,
    learning_rate: float = 0.1,
) -> WorkedTable:
    """The updates that Q-learning makes from some steps, with every estimate starting at 0.

    Args:
        process: Where the steps were taken. It only says which actions each state has.
        steps: A list of (state, action, reward, next state), such as the first of the `episodes`
            that `q_learning` went through.
        discount: As in `q_learning`.
        learning_rate: As in `q_learning`.

    Examples:
        >>> from workings import GridWorld
        >>> steps = [("r1c1", "right", 1, "r1c2")] * 2
        >>> q_updates(GridWorld("SG"), steps, learning_rate=0.5).arithmetic(1, "new")
        '0.5 + 0.5 × (1 - 0.5) = 0.75'
    """
    check_process(process)
    check_number("discount", discount, 0, 1)
    check_number("learning_rate", learning_rate, 0, 1)
    taken = _read_steps(process, steps)
    q, olds, aheads, news = blank_q(process), [], [], []
    for step in taken:
        olds.append(q[step.state][step.action])
        aheads.append(max(q[step.next_state].values(), default=0))
        update(q, step, learning_rate, discount)
        news.append(q[step.state][step.action])

    sheet = Sheet()
    _, _, reward, _ = (
        sheet.given(name, [step[at] for step in taken])
        for at, name in enumerate(["state", "action", "reward", "next state"])
    )
    old, ahead = sheet.given("old", olds), sheet.given("best next", aheads)
    targets = look_ahead(np.array(sheet.values(reward)), discount, np.array(aheads))
    target = sheet.computed("target", targets, look_ahead(reward, discount, ahead))
    new = sheet.computed("new", news, moved_toward(old, target, learning_rate))
    old_terms, ahead_terms = _looked_up(process, taken, new)
    sheet.describe(old, Each(old_terms))
    sheet.describe(ahead, Each(ahead_terms))
    return sheet.table(
        note=f"target = reward + {discount:g} × best next. new = old + {learning_rate:g} × "
        "(target - old). Best next is the highest estimate in the next state, or 0 at an end."
    )


def _either(best: list[str], n_actions: int) -> str:
    return "any" if len(best) == n_actions > 1 else " or ".join(best)


def _looked_up(
    process: DecisionProcess, steps: list[Step], new: Reference
) -> tuple[list[Term], list[Term]]:
    """For each step, the earlier cells from which its old estimate and its best next one come."""
    latest: dict[tuple[str, str], Term] = {}
    olds, aheads = [], []
    for at, (state, action, _, next_state) in enumerate(steps):
        earlier = latest.get((state, action))
        olds.append(
            words("Its last update gave {}", earlier) if earlier else words("It starts at 0")
        )
        options = [latest.get((next_state, other), 0) for other in process.moves[next_state]]
        aheads.append(apply("max", *options) if options else words("Nothing follows an end, so 0"))
        latest[state, action] = new[at]
    return olds, aheads


def _read_steps(process: DecisionProcess, steps: Any) -> list[Step]:
    if not isinstance(steps, Sequence) or not steps or not all(has_parts(s, 4) for s in steps):
        raise ValueError(
            "steps must be a list with at least one (state, action, reward, next state), "
            "such as learned.episodes[0]."
        )
    for number, (state, action, reward, next_state) in enumerate(steps, start=1):
        check_choice(f"The state in step {number}", state, process.states)
        check_choice(f"The action in step {number}", action, process.moves[state])
        check_number(f"The reward in step {number}", reward)
        check_choice(f"The next state in step {number}", next_state, process.states)
    return [Step(*step) for step in steps]
