import pytest

from rulespkg.kernel.words import pick, whole_number


@pytest.mark.parametrize(
    ("typed", "number"),
    [("+3", 3), ("− 2", -2), ("–2", -2), ("\ufeff4\u00a0", 4), ("1,000", 1000), ("4.0", 4), ("007", 7), ("5\r\n", 5)],
)
def test_numbers_read_as_people_type_them(typed, number):
    assert whole_number(typed, -10, 5000) == number


@pytest.mark.parametrize("typed", ["", "1.000", "1,5", "2.5", "1 2", "1e3", "1_0", "three", "--2", "9" * 5000, "-11"])
def test_anything_else_is_refused_with_the_range(typed):
    with pytest.raises(ValueError, match="from −10 to 5000"):
        whole_number(typed, -10, 5000)


def test_a_name_matches_whatever_its_case_spaces_or_hyphens():
    assert pick("Two\u2011Han\u00added ", "grip", {"one-handed": 1, "two-handed": 2}) == 2


def test_an_unknown_name_gets_the_nearest_one_on_one_line():
    with pytest.raises(ValueError, match=r"^“bul rush” is not a known maneuver\. Did you mean “bull rush”\?$"):
        pick("bul\nrush", "maneuver", {"trip": 1, "bull rush": 2})
