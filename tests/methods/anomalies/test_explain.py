from workings import (
    AnomalyDetector,
    explain,
)


def test_anomaly_scores_with_many_neighbors():
    table = explain.anomaly_scores(AnomalyDetector(7).fit(range(20)), [-10])
    assert (table["d5"][0], table["score"][0], table["verdict"][0]) == (14, 13, "anomaly")
