from workings import (
    KMeans,
    plots,
)


def test_the_steps_of_k_means_assign_and_move_in_turn():
    rows = [[1, 0], [2, 0], [9, 0]]
    model = KMeans(2, init=rows[:2]).fit(rows)
    steps = [plots.clusters(model, rows, step) for step in (0, 1, 2, 3, 99)]
    assert [len(ax.collections[1].get_offsets()) for ax in steps] == [2, 2, 1, 1, 1]
    assert [ax.lines[1].get_xdata()[-1] for ax in steps] == [2, 5.5, 5.5, 9, 9]
