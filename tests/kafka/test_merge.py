import pytest
from hypothesis import given
from hypothesis import strategies as st

from stream.kafka.merge import LOOKAHEAD, Merge
from stream.kafka.messages import Partition

A, B = Partition("news", 0), Partition("news", 1)


def fetch(merge, partition, times, start, end):
    merge.expect(partition, range(start, start + len(times)), start + len(times), end)
    for offset, time in enumerate(times, start):
        merge.add(partition, offset, time, time)


@given(st.lists(st.lists(st.integers(0, 999), max_size=80), min_size=1, max_size=4), st.randoms())
def test_partitions_read_at_any_speeds_come_out_in_time_order(logs, random):
    logs = {Partition("news", n): sorted(times) for n, times in enumerate(logs)}
    merge, read, taken, offsets = Merge(logs, 0), dict.fromkeys(logs, 0), [], {}
    while not merge.is_drained():
        partition, times = random.choice(list(logs.items()))
        if merge.has_room(partition):
            chunk = times[read[partition] :][: random.randint(1, 40)]
            fetch(merge, partition, chunk, read[partition], len(times))
            read[partition] += len(chunk)
        delivery = merge.take(random.randint(1, 50))
        taken += delivery.items
        offsets |= delivery.offsets
        assert sorted(t for p, n in offsets.items() for t in logs[p][:n]) == taken
        if merge.is_drained():
            break
        for partition, times in logs.items():  # so that the loop ends whatever is drawn
            if merge.has_room(partition):
                chunk = times[read[partition] :][:1]
                fetch(merge, partition, chunk, read[partition], len(times))
                read[partition] += len(chunk)
    assert taken == sorted(time for times in logs.values() for time in times)


def test_a_partition_not_yet_heard_from_holds_the_others_back():
    merge = Merge([A, B], 100)
    fetch(merge, A, [5, 6], 0, 2)
    assert merge.take(10).items == []
    fetch(merge, B, [], 0, 0)
    assert merge.take(10).items == [5, 6]


def test_a_few_dates_in_the_future_do_not_hold_their_partition_back():
    merge = Merge([A, B], 100)
    fetch(merge, A, [9000, 9001, *range(50)], 0, 52)
    fetch(merge, B, list(range(50)), 0, 50)
    taken = [time for time in merge.take(200).items if time < 9000]
    assert max(max(taken[: n + 1]) - time for n, time in enumerate(taken)) < LOOKAHEAD


def test_a_gap_at_the_end_is_passed_only_after_the_messages_before_it():
    merge = Merge([A], 100)
    merge.expect(A, [0, 1], 3, 3)
    merge.add(A, 0, "first", 1.0)
    assert merge.take(10).offsets == {}
    merge.add(A, 1, "second", 2.0)
    assert merge.take(1).offsets == {A: 1}
    assert merge.take(1).offsets == {A: 3}


def test_a_message_dropped_between_the_fetch_and_the_agent_is_noticed():
    merge = Merge([A], 100)
    merge.expect(A, [0, 1], 2, 2)
    with pytest.raises(LookupError):
        merge.add(A, 1, "second", 2.0)
