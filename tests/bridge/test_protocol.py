import random
from binascii import crc32

import pytest

from firmware_bridge.framing import LONGEST_LINE, Decoder, frame
from firmware_bridge.host import HostLink
from firmware_bridge.sender import MOST_HELD, Sender
from tablectl.devices.dice.serial_host import SerialHost
from tablectl.devices.dice.serial_throws import SETTLE_S, UNWATCHED_SETTLE_S, ThrowJoiner
from tablectl.language.message import Message
from tablectl.table.throws.readings import Expected
from tests.benchmarks import serial_throws

MAY_BE_MISSING = "doubts.throw_may_be_missing"


def missing(cause):
    return Message(MAY_BE_MISSING, cause=cause)


def without_its_age(doubt):
    return dict(doubt.values)["doubt"] if doubt.code == "doubts.some_time_ago" else doubt


class Wire:
    """Both ends of the link on a made-up clock, with a cable that can garble or be unplugged."""

    def __init__(self, garble=lambda data: data):
        self.now, self.garble, self.plugged = 100.0, garble, True
        self.sender, self.readings, self.settle_s = Sender("b0"), [], SETTLE_S
        self.restart_host()
        self.run(0.5)

    def restart_host(self, resume=""):
        self.host, self.joiner = HostLink(resume), ThrowJoiner()

    def report(self, *lines):
        """Each is "kind die face", or seconds to let pass."""
        for line in lines:
            if isinstance(line, str):
                self.sender.report(round(self.now * 1000), *line.split())
            else:
                self.run(line)

    def throw(self, a, b):
        self.report("moving 1", "moving 2", 0.8, f"rest 1 {a}", 0.2, f"rest 2 {b}", 1.2)

    def run(self, seconds):
        for _ in range(round(seconds / 0.05)):
            self.now += 0.05
            up, down = self.sender.poll(round(self.now * 1000)), self.host.poll(self.now)
            if self.plugged:
                self.sender.receive(self.garble(down))
                self.deliver(self.garble(up))

    def deliver(self, data):
        for report in self.host.receive(data, self.now):
            self.readings += self.joiner.add(report, self.now, 2, self.settle_s)

    def seen(self):
        return [reading.doubt or reading.faces for reading in self.readings]


def test_a_line_is_as_documented():
    assert frame(
        "ack", "9f3c01aa", "5e1f00c2", 12, 8
    ) == b"$TD1 ack 9f3c01aa 5e1f00c2 12 8 *%08x\n" % crc32(b"TD1 ack 9f3c01aa 5e1f00c2 12 8")


def test_the_decoder_finds_lines_in_noise_whole_or_a_byte_at_a_time():
    rng = random.Random(1)
    data = b"".join(rng.randbytes(rng.randrange(400)) + frame("n", n) for n in range(100))
    slow = Decoder()
    expected = [["TD1", "n", str(n)] for n in range(100)]
    assert Decoder().feed(data) == expected
    assert [line for byte in data for line in slow.feed(bytes([byte]))] == expected


def test_the_decoder_takes_crlf_and_holds_no_more_than_a_line():
    decoder = Decoder()
    decoder.feed(b"$" + b"x" * 10_000)
    assert len(decoder._line) <= LONGEST_LINE
    assert decoder.feed(frame("a").replace(b"\n", b"\r\n")) == [["TD1", "a"]]


def test_the_same_faces_twice_are_two_throws():
    wire = Wire()
    wire.throw(4, 3)
    wire.throw(4, 3)
    assert wire.seen() == [(3, 4), (3, 4)]


@pytest.mark.parametrize(
    ("reports", "doubt"),
    [
        (["moving 1", 1, "rest 1 3"], Message("doubts.one_moved")),
        (
            ["moving 1", "moving 2", 1, "rest 1 3", "cocked 2"],
            Message("doubts.die_cocked", die="2"),
        ),
        (
            ["moving 1", "moving 2", 1, "rest 1 3", "lost 2"],
            Message("doubts.die_lost_link", die="2"),
        ),
        (
            ["moving 1", "moving 2", 1, "rest 1 3", "rest 2 7"],
            Message("doubts.die_impossible_face", die="2", face=7),
        ),
        (["moving 1", "moving 2", 1, "rest 1 3", "placed 2 4"], Message("doubts.set_down")),
        (["moving 1", "moving 2", 1, "rest 1 3"], Message("doubts.never_rested")),
        (["moving 1", "moving 2"], Message("doubts.never_rested")),
        (
            ["moving 1", 0.5, "rest 1 3", 0.5, "moving 2", 0.5, "rest 2 4"],
            Message("doubts.not_thrown_together"),
        ),
        (
            ["moving 1", "moving 2", 1, "rest 1 3", 1, "moving 1", 0.2, "rest 1 5", "rest 2 4"],
            Message("doubts.die_moved_again", die="1"),
        ),
        (
            ["moving 1", "moving 2", 1, "rest 1 3", 0.3, "moving 1", "placed 1 5", "placed 2 4"],
            Message("doubts.set_down"),
        ),
        (["rest 1 3", "rest 2 4"], Message("doubts.die_not_seen_to_move", die="1")),
        (
            ["moving 1", "moving 2", "moving 3", 1, "rest 1 3", "rest 2 4", "rest 3 1"],
            Message("doubts.wrong_number_moved", moved=3),
        ),
    ],
)
def test_doubtful_throws_go_to_the_crew_once(reports, doubt):
    wire = Wire()
    wire.report(*reports, 70)
    (seen,) = wire.seen()
    assert without_its_age(seen) == doubt


def test_dice_set_down_and_unknown_kinds_are_no_throw():
    wire = Wire()
    wire.report("moving 1", "moving 2", 1, "placed 1 3", "placed 2 4", "battery 1 80", 5)
    wire.throw(1, 1)
    assert wire.seen() == [(1, 1)]


def test_throws_made_while_unplugged_arrive_late_and_unsure():
    wire = Wire()
    wire.plugged = False
    wire.throw(1, 2)
    wire.throw(5, 6)
    wire.run(5)
    wire.plugged = True
    wire.run(2)
    wire.throw(2, 2)
    late = [(reading.faces, reading.late, bool(reading.doubt)) for reading in wire.readings]
    assert late == [((1, 2), True, True), ((5, 6), True, True), ((2, 2), False, False)]


def test_lines_that_sat_in_a_buffer_do_not_pass_for_fresh():
    buffered, wire = [], Wire()
    wire.garble = lambda data: buffered.append(data) or b""
    wire.throw(3, 4)
    wire.plugged = False
    wire.run(30)
    wire.deliver(b"".join(buffered))
    wire.plugged, wire.garble = True, lambda data: data
    wire.run(2)
    (seen,) = wire.seen()
    assert without_its_age(seen) == Message("doubts.arrived_late")


def test_a_host_that_crashed_gets_what_it_had_not_recorded_and_no_more():
    wire = Wire()
    wire.throw(1, 2)
    wire.throw(5, 6)
    recorded, wire.readings = wire.readings[0].resume_points["serial"], []
    wire.restart_host(recorded)
    wire.run(2)
    assert [reading.faces for reading in wire.readings] == [(5, 6)]


def test_the_bridge_forgets_only_what_the_host_has_kept():
    wire = Wire()
    wire.throw(1, 2)
    wire.host.keep(wire.host.resume_point)
    wire.run(1)
    wire.restart_host()
    wire.run(2)
    assert wire.seen() == [(1, 2)]


def test_a_reboot_in_mid_throw_and_an_overflow_are_both_flagged():
    wire = Wire()
    wire.report("moving 1", "moving 2", 0.5)
    wire.sender = Sender("b1")
    wire.run(1)
    assert wire.seen()[0] == missing(Message("doubts.bridge_restarted"))
    wire.plugged = False
    for _ in range(MOST_HELD // 4 + 1):
        wire.throw(1, 2)
    wire.plugged = True
    wire.run(3)
    assert without_its_age(wire.seen()[1]) == missing(Message("doubts.reports_lost"))


class EarlierSender(Sender):
    """As in the first release, it believes an acknowledgement of reports that it never made."""

    def receive(self, data):
        for _, _, token, boot, got, kept in self._decoder.feed(data):
            self._token = token
            if boot == self._boot:
                self._got = int(got)
                self._forget(min(int(kept), self._latest()))


@pytest.mark.parametrize("sender", [Sender, EarlierSender])
@pytest.mark.parametrize("host_restarts", [False, True])
@pytest.mark.parametrize("first_lines_lost", [False, True])
def test_a_bridge_that_restarts_with_its_old_boot_id_loses_no_throw(
    sender, host_restarts, first_lines_lost
):
    wire = Wire()
    wire.throw(1, 2)
    wire.throw(3, 4)
    recorded = wire.readings[-1].resume_points["serial"]
    wire.sender = sender("b0")
    if host_restarts:
        wire.restart_host(recorded)
    if first_lines_lost:
        wire.garble = lambda data: b"" if b"TD1 b0 0 " in data else data
    wire.run(1)
    wire.host.keep(recorded)  # The journal's last throw is from before the restart.
    wire.throw(5, 6)
    wire.throw(2, 2)
    assert wire.seen() == [(1, 2), (3, 4), (5, 6), (2, 2)]
    wire.restart_host(wire.readings[2].resume_points["serial"])
    wire.run(1)
    assert wire.seen()[4:] == [(2, 2)]


def test_a_restart_with_the_old_boot_id_is_noticed_though_the_count_has_caught_up():
    wire = Wire()
    wire.throw(1, 2)
    wire.sender, wire.plugged = Sender("b0"), False
    wire.throw(5, 6)
    wire.plugged = True
    wire.run(1)
    assert wire.seen() == [(1, 2), (5, 6)]


@pytest.mark.parametrize("wait", [0, 0.05, 0.1, 0.15, 0.2])
def test_a_bridge_that_restarts_and_reports_at_once_is_not_told_to_forget_those_reports(wait):
    """Its count soon passes that of its last run, so it would believe the old acknowledgement."""
    wire = Wire()
    wire.throw(1, 2)
    wire.host.keep(wire.host.resume_point)
    wire.run(wait)
    wire.sender = Sender("b0")
    wire.report("moving 1", "moving 2", 0.05, "rest 1 5", "rest 2 6", 2)
    assert wire.seen() == [(1, 2), (5, 6)]


def test_a_bridge_whose_reports_never_arrive_is_not_in_step():
    wire = Wire(lambda data: b"".join(x for x in data.splitlines(True) if b"moving" not in x))
    wire.throw(1, 2)
    assert wire.now - wire.host.heard_at < 0.2 < 2 < wire.now - wire.host.in_step_at


def test_another_version_is_named_and_not_obeyed():
    body = b"TD2 whatever"
    wire = Wire()
    wire.deliver(b"$" + body + b" *%08x\n" % crc32(body))
    assert wire.host.foreign_version == "TD2"


def test_a_bad_cable_loses_doubles_and_falsifies_no_throw():
    rng = random.Random(3)

    def garble(data):
        if data and rng.random() < 0.25:
            at = rng.randrange(len(data))
            middle = rng.choice([b"", data[at : at + 1] * 2, rng.randbytes(1)])
            return rng.choice([data[:at] + middle + data[at + 1 :], data * 2, b""])
        return data

    wire, thrown = Wire(garble), []
    for _ in range(300):
        thrown.append(tuple(sorted((rng.randint(1, 6), rng.randint(1, 6)))))
        wire.throw(*thrown[-1])
        wire.run(2)
    assert [reading.faces for reading in wire.readings] == thrown
    assert sum(not reading.doubt for reading in wire.readings) > 290


def test_a_reboot_that_hid_a_throw_is_flagged_once_by_the_faces():
    for faces, flags in ((4, 3), 0), ((4, 5), 1), ((1, 2), 1):
        wire = Wire()
        wire.throw(4, 3)
        wire.sender = Sender("b1")
        wire.report(1, f"found 1 {faces[0]}", 0.5, f"found 2 {faces[1]}", 2)
        assert len(wire.readings) == 1 + flags
        assert all(doubt.code == MAY_BE_MISSING for doubt in wire.seen()[1:])


def test_a_reboot_with_reports_still_owed_is_flagged():
    wire = Wire(lambda data: b"".join(x for x in data.splitlines(True) if b"moving" not in x))
    wire.report("moving 1", "moving 2", 0.5)
    wire.sender = Sender("b1")
    wire.run(1)
    assert wire.seen() == [missing(Message("doubts.reports_lost"))]


def test_a_second_outage_before_the_dice_are_found_is_flagged_too():
    wire = Wire()
    wire.report("moving 1", "moving 2", 0.5)
    for boot, seconds in ("b1", 5), ("b2", 1):
        wire.sender = Sender(boot)
        wire.run(seconds)
    wire.report("found 1 6", "found 2 2", 2)
    assert [without_its_age(doubt).code for doubt in wire.seen()] == [MAY_BE_MISSING] * 2


def test_the_end_of_a_throw_that_a_reboot_cut_in_two_is_not_a_sure_second_throw():
    wire = Wire()
    wire.report("moving 1", "moving 2", 0.5)
    wire.sender = Sender("b1")
    wire.report(0.5, "found 1 0", "found 2 0")
    wire.throw(6, 6)
    wire.throw(1, 2)
    cut = missing(Message("doubts.bridge_restarted"))
    assert wire.seen() == [cut, Message("doubts.may_be_same_throw"), (1, 2)]


def test_dice_back_from_the_charger_are_no_missing_throw():
    wire = Wire()
    wire.throw(4, 3)
    wire.report("lost 1", "lost 2", 700, "found 1 6", "found 2 6", 2)
    assert wire.seen() == [(3, 4)]


def test_a_pause_in_the_shooters_hand_is_no_throw_where_one_could_stand_by_itself():
    wire = Wire()
    wire.settle_s = UNWATCHED_SETTLE_S
    wire.report("moving 1", "moving 2", 1, "rest 1 3", "rest 2 4", 1.2)
    wire.throw(6, 6)
    wire.run(2)
    assert wire.seen() == [Message("doubts.die_moved_again", die="1")]


def test_a_bridge_that_gives_no_status_is_sent_only_acks():
    wire = Wire()
    assert b"dice" not in wire.host.poll(wire.now + 1)


def test_the_host_survives_fuzzing_with_sound_checksums():
    rng, host, now = random.Random(5), SerialHost(), 0.0
    numbers = ["0", "1", "2", "3", "7", "-1", "9" * 60, "x", "1.5"]
    kinds = ["alive", "moving", "rest", "placed", "cocked", "lost", "found", "gap", "restart", "?"]
    token, readings = "0", []
    for _ in range(20_000):
        now += rng.random() / 5
        counts = [rng.choice([*numbers, *[host.link._got + 1] * 9]) for _ in range(2)]
        words = [rng.choice("aaaaaab:"), token, *counts, rng.choice(numbers), rng.choice(kinds)]
        words += [rng.choice(["1", "2", "-", rng.getrandbits(20)]), *rng.choices(numbers, k=4)]
        line = frame(*words[: rng.choice([3, 8, 8, 8, 11])]) + rng.randbytes(rng.randrange(4))
        recorded = readings[-1].resume_points if readings else {}
        heard, answer = host.exchange(line, now, Expected(resume_points=recorded))
        token = Decoder().feed(answer)[0][2] if answer else token
        readings += heard
    assert len(readings) > 100
    assert all(
        r.doubt or (len(r.faces) == 2 and set(r.faces) <= set(range(1, 7))) for r in readings
    )
    assert len(host.link.dice(now)) <= 32


def test_reboots_unplugging_and_a_bad_cable_from_dice_to_host():
    count = serial_throws.score(serial_throws.play(300, seed=2, faults=2))
    assert count["read"] > 150
    assert count["put to the crew"] > 30
    assert [what for what in count if what.isupper()] == []
