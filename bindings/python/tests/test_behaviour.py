"""Limits, interrupts, threads and the command."""

import importlib.metadata
import os
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import excover
import pytest
from excover import LimitReached, Problem
from puzzles import queens


def endless():
    options, _, secondary = queens(30)
    costs = [n * n % 101 for n in range(len(options))]
    return Problem(options, secondary=secondary, costs=costs)


def test_a_limit_carries_the_partial_result():
    options, _, secondary = queens(12)
    with pytest.raises(LimitReached) as caught:
        Problem(options, secondary=secondary).count(max_nodes=100_000, memo=False)
    stop = pickle.loads(pickle.dumps(caught.value))
    assert stop.reason == "max_nodes"
    assert 0 < stop.partial < 14_200


def test_best_at_a_limit_carries_its_solution():
    problem = endless()
    start = problem.solve()
    with pytest.raises(LimitReached) as caught:
        problem.best(start=start, max_nodes=10)
    best = caught.value.partial
    assert problem.is_solution(best.options)
    assert best.bound <= best.cost
    assert not best.proven


def test_solutions_are_found_as_they_are_asked_for():
    problem = endless()
    assert problem.is_solution(next(problem.solutions()))


@pytest.mark.parametrize(
    "query",
    [
        lambda: endless().count(),
        lambda: endless().count(threads=2),
        lambda: endless().sample(),
        lambda: list(endless().solutions()),
        lambda: endless().compare(timeout=1000),
        lambda: excover.count_sudokus("." * 256),
        lambda: excover.count_tilings("10x12", "pentominoes", copies=2),
    ],
)
def test_ctrl_c_from_another_thread_interrupts(query, request):
    # The timer's thread runs only if the search has released the interpreter's lock.
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    request.addfinalizer(timer.cancel)
    with pytest.raises(KeyboardInterrupt):
        query()


def test_progress_is_shown_and_can_end_the_search():
    def show(progress):
        raise OverflowError(progress.nodes)

    with pytest.raises(OverflowError):
        endless().count(progress=show)


def test_a_count_resumes_from_its_checkpoint(tmp_path):
    options, _, secondary = queens(10)
    problem, partial = Problem(options, secondary=secondary), []
    for _ in range(2):
        with pytest.raises(LimitReached) as caught:
            problem.count(max_nodes=3000, checkpoint=tmp_path / "it", heuristic="mrv")
        partial.append(caught.value.partial)
    assert partial[0] < partial[1]
    assert problem.count(checkpoint=tmp_path / "it") == 724


def test_an_interrupted_count_has_saved_its_state(tmp_path):
    def interrupt(progress):
        raise KeyboardInterrupt

    path = tmp_path / "it"
    with pytest.raises(KeyboardInterrupt):
        endless().count(checkpoint=path, symmetry=False, progress=interrupt)
    assert path.exists()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_an_iterator_in_a_forked_child_raises():
    problem = endless()
    started, fresh = problem.solutions(), problem.solutions()
    next(started)
    if (child := os.fork()) == 0:
        signal.alarm(60)
        try:
            with pytest.raises(RuntimeError, match="fork"):
                list(started)
            del started
            os._exit(0 if problem.is_solution(next(fresh)) else 1)
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0
    assert problem.is_solution(next(started))


def test_what_version_0_1_pickled_still_loads():
    stored = pickle.loads((Path(__file__).parent / "fixtures/results-0.1.pickle").read_bytes())
    problem = stored["problem"]
    assert sorted(problem.solutions()) == [["A", "B"], ["B", "C"], ["C"], ["C", "D"]]
    assert problem.best().options == stored["best"].options == ["A", "B"]
    assert sorted(stored["positions"].solutions()) == [[0, 1], [2]]
    assert stored["comparison"].runs[0].solutions == stored["estimate"].solutions.mean == 4
    assert (str(stored["tiling"]).strip(), stored["stop"].partial) == ("A A", 3)
    assert all(repr(value) for value in stored.values())


def test_the_package_carries_the_licences():
    files = {file.name: file for file in importlib.metadata.files("excover")}
    for name in "LICENSE-APACHE", "LICENSE-MIT":
        assert files[name].read_text() == (Path(__file__).parents[3] / name).read_text()


def test_the_command_is_installed():
    command = Path(sys.executable).with_name("excover")
    done = subprocess.run([command, "count", "-"], input=b"a b\na\nb\na b\n", capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"2\n")
    assert subprocess.run([command, "solve", "-"], input=b"a b\na\n").returncode == 1
