from stream.health import STALL_SECONDS, Health


def test_work_without_progress_is_a_problem_until_there_is_some():
    now = [0.0]
    health = Health(lambda: now[0])
    health.expect_progress("cluster")
    now[0] = STALL_SECONDS - 1
    health.expect_progress("cluster")
    assert health.problems() == {}
    now[0] = STALL_SECONDS + 1
    assert "no progress" in health.problems()["cluster"]
    health.progress("cluster")
    assert health.problems() == {}


def test_a_failure_is_a_problem_until_the_role_recovers():
    health = Health()
    health.fail("poll", "no database")
    assert health.problems() == {"poll": "no database"}
    health.recover("poll")
    assert health.problems() == {}
