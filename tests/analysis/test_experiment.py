import csv
import json
import pickle
import statistics
from itertools import islice

import pytest
from PIL import Image

import game
from game.cli import main
from game.model import monitor
from tests import oracle

ON_A_SMALL_BOARD = ["--size", "12x9", "--edges", "wrap"]


@pytest.mark.parametrize(
    "rule",
    [
        *(f"B3/S23:{edges}" for edges in ("P9,7", "T9,7", "T9+2,7", "K8*,7", "C9,7", "S8", "T1,3")),
        "B2-a3/S12k:T9,7",
        "B2/S34H:P9,7",
        "B013/S2:P9,7",
        "B0123478/S01234678:T9,7",
        "345/2/4:T9,7",
        "/2/3:K8*,7",
        "LifeHistory:T9,7",
        "B36/S23Super:P9,7",
        "R2,C3,M1,S5..9,B6..8,NM:T9,7",
        "R3,C2,S8-20,B9-14,NC:P9,7",
        "R1,C2,S3-9,B5-6,NW121202121:T9,7",
        "R1,C0,S1-3,B2-3,NW191101191:T9,7",
        "R1,C3,S1-3,B2-3,NW191101191:P9,7",
        "R2,C2,S3-9,B4-5,NL:T10,8",
        "R2,C2,S2-5,B0-1,NN:T9,7",
        "Langtons-Ant:K8*,7",
        "WireWorld:P9,7",
        "B3/S23:T9,0",
        "B3/S23",
    ],
)
def test_trials_run_as_their_boards_do(rule):
    result = game.experiment(["40%", 2], trials=3, generations=6, rule=rule, seed=5)
    for fill, series in enumerate(result.series):
        runs = [
            [board.population for board in islice(result.board(fill, k).generations(), 7)]
            for k in range(3)
        ]
        by_generation = list(zip(*runs, strict=True))
        assert series.mean == pytest.approx(list(map(statistics.mean, by_generation)))
        assert series.deviation == pytest.approx(list(map(statistics.pstdev, by_generation)))
        assert series.final == by_generation[-1]


def test_trials_keep_their_order_across_words_and_batches():
    result = game.experiment("30", trials=200, generations=3, rule="B3/S23:P90,90")
    dense = game.experiment("90%", trials=200, generations=1, rule="B3/S23:P90,90")
    for k in 0, 63, 64, 127, 128, 199:
        start = set(map(tuple, result.board(0, k).cells().tolist()))
        assert result.series[0].final[k] == len(oracle.run(start, 3))
        assert dense.series[0].final[k] == dense.board(0, k).advance().population
    assert dense.series[0].mean[0] == 7290


def answer(capsys, *arguments):
    assert main([*map(str, arguments), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_trial_k_is_the_board_that_run_makes_from_the_seed_plus_k(capsys):
    plan = "--random", "9,35%", "--trials", 5, "--seed", 70, "-g", 8
    series = answer(capsys, "experiment", *ON_A_SMALL_BOARD, *plan)["series"]
    assert [one["random"] for one in series] == ["9", "35%"]
    for one in series:
        single = "run", *ON_A_SMALL_BOARD, "--random", one["random"], "-g", 8, "--seed"
        last = [answer(capsys, *single, 70 + k)["population"] for k in range(5)]
        assert (len(one["mean"]), one["mean"][-1]) == (9, sum(last) / 5)
        assert one["extinct"] == last.count(0)
    assert series[0]["extinct"] > 0


@pytest.mark.parametrize("typed", ["100,12.5%", " 100 , 12.5 % ", "100 12.5%", "１００，12.5％、"])  # noqa: RUF001
def test_fills_are_read_as_people_type_them(typed):
    series = game.experiment(typed, 1, 0).series
    assert [(one.random, one.cells) for one in series] == [("100", 100), ("12.5%", 112)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"random": "1,000"}, "write 1000"),
        ({"random": ""}, "at least one fill"),
        ({"random": 0.35}, "a density like 35%, not float 0.35"),
        ({"random": "10,901"}, "901 cells do not fit"),
        ({"random": "many"}, "many is not a count"),
        ({"random": range(31)}, "at most 30 fills"),
        ({"trials": 0}, "one trial"),
        ({"trials": 10**9}, "100,000 trials"),
        ({"generations": 2**40}, "100,000 generations"),
        ({"generations": -1}, "generations must be at least 0"),
        ({"seed": 1.5}, "seed must be a whole number"),
    ],
)
def test_bad_plans_are_refused_before_any_work(arguments, cause):
    with pytest.raises(game.PatternError, match=cause):
        game.experiment(**{"random": "35%", **arguments})


@pytest.mark.parametrize("rule", ["B3/S23:P30,30", "B3/S23:T30,0"])
def test_progress_only_rises_and_can_stop_the_work(rule):
    seen = []

    def watch(fraction):
        seen.append(fraction)
        if fraction > 0.6:
            raise KeyboardInterrupt

    with monitor.watching(watch), pytest.raises(KeyboardInterrupt):
        game.experiment("20%,30%", 3, 10, rule)
    assert [round(part, 9) for part in seen] == sorted(round(part, 9) for part in seen)
    assert seen[-1] < 0.7


def test_a_result_pickles():
    result = game.experiment(100, 2, 2)
    assert pickle.loads(pickle.dumps(result)) == result


def test_the_table_holds_each_mean_and_deviation(tmp_path, capsys):
    plan = "--random", "9,35%", "--trials", 5, "-g", 8, "-o", tmp_path / "a.csv"
    series = answer(capsys, "experiment", *ON_A_SMALL_BOARD, *plan)["series"]
    rows = list(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))
    assert [int(row["generation"]) for row in rows] == list(range(9))
    for one in series:
        for column, field in ("mean", "mean"), ("sd", "deviation"):
            written = [float(row[f"{column} {one['random']}"]) for row in rows]
            assert written == pytest.approx(one[field], abs=1e-4)


@pytest.mark.filterwarnings("error:Glyph")
def test_charts_have_every_chinese_character_of_their_labels(tmp_path):
    result = game.experiment("10%,50%", 4, 5)
    for name in "a.png", "a.svg":
        game.export(result, tmp_path / name, language="zh")
    with Image.open(tmp_path / "a.png") as image:
        assert image.size == (1800, 750)
    assert "平均细胞数" in (tmp_path / "a.svg").read_text("utf-8")


def test_a_bad_output_name_is_refused_before_a_long_run(tmp_path, capsys):
    plan = ["--random", "35%", "--trials", "100000", "-g", "100000", "-o"]
    assert main(["experiment", *plan, str(tmp_path / "a.gif")]) == 2
    assert ".png .svg .csv" in capsys.readouterr().err
