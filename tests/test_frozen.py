from dataclasses import field, replace

from tutor.frozen import by_value, frozen


@by_value
class Point:
    x: int
    note: str = field(default="", compare=False)


class Corner(Point):
    pass


@frozen
class Place:
    x: int


def test_values_are_equal_by_their_class_and_their_compared_fields():
    assert len({Point(1), Point(1, "noted"), Point(2), Corner(1)}) == 3


def test_a_changed_copy_does_not_inherit_the_hash():
    assert replace(next(iter({Point(1)})), x=2) in {Point(2)}


def test_others_are_equal_only_to_themselves():
    assert Place(1) != Place(1)
