import hashlib
import hmac

import pytest

from paravia_rules import Dice, Tape, TapeRanOutError

SEED = bytes(range(32))


def test_a_draw_is_the_top_53_bits_of_the_hmac_of_its_number():
    dice = Dice(SEED)
    for n in range(300):
        digest = hmac.new(SEED, b"dice" + n.to_bytes(8, "big"), hashlib.sha256).hexdigest()
        assert dice.draw() == (int(digest, 16) >> (256 - 53)) / 2**53


def test_the_first_draws_never_change():
    dice = Dice(SEED)
    assert [dice.draw(), dice.draw()] == [0.5637797323428242, 0.09357387172725706]


def test_dice_resume_from_their_counter():
    dice = Dice(SEED)
    draws = [dice.draw() for _ in range(5)]
    assert dice.used == 5
    assert Dice(SEED, used=3).draw() == draws[3]


def test_another_stream_gives_other_draws():
    assert Dice(SEED, stream=b"seats").draw() != Dice(SEED).draw()


def test_a_die_with_no_sides_still_takes_a_draw():
    tape = Tape([0.5])
    assert tape.below(0) == 0
    with pytest.raises(TapeRanOutError):
        tape.draw()
