import pytest

from game import PatternError, Rule

LIFE_MAP = (
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
)


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        *((life, "B3/S23") for life in ["b3s23", "23/3", "S23/B3", "Life", "B3 / S32", "b3_s23"]),
        ("HighLife", "B36/S23"),
        ("Conway's Life", "B3/S23"),
        ("LifeHistory:T9", "B3/S23:T9,9"),
        ("B3\N{FULLWIDTH SOLIDUS}S23：T30，20", "B3/S23:T30,20"),
        ("day & night", "B3678/S34678"),
        ("B2-a_S12", "B2-a/S12"),
        ("B2ceikn/S1ce", "B2-a/S1"),
        ("B2-3/S", "B23/S"),
        ("/2", "B2/S"),
        ("b2/s34h", "B2/S34H"),
        ("B13/S012v", "B13/S012V"),
        ("Life:t20", "B3/S23:T20,20"),
        ("B3/S23:P0,0", "B3/S23"),
        ("B3/S23:T12,20+4", "B3/S23:T12,20+4"),
        ("B3/S23:K10,20", "B3/S23:K10,20*"),
        ("B3/S23:K10*+3,20", "B3/S23:K10*+1,20"),
        ("B3/S23:C9,8", "B3/S23:C9,8"),
        ("B3/S23:S30", "B3/S23:S30"),
    ],
)
def test_spellings(written, canonical):
    assert str(Rule.parse(written)) == canonical


def test_a_map_is_the_same_rule_as_its_counts():
    assert Rule.parse(LIFE_MAP) == Rule.parse(LIFE_MAP + "==") == Rule.parse("B3/S23")


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("/2/3", "/2/3 has more than two states"),
        ("B2/S/C3", "more than two states"),
        ("R5,C0,M1,S34..58,B34..45,NM", "wider range"),
        ("WireWorld", "WireWorld"),
        ("B9/S23", "no neighbourhood 9"),
        ("B1a/S", "no neighbourhood 1a"),
        ("B5/SV", "no neighbourhood 5"),
        ("MAPabc", "86, 22 or 6"),
        ("B3/S23:Q4", ":Q4"),
        ("B3/S23:K0,5", "need a size"),
        ("B3/S23:T5+1,5+1", "shift"),
        ("B3/S23:S4,5", "square"),
        ("B3/S23:T3000000000,1", "at most"),
    ],
)
def test_refusals_name_the_cause(rule, cause):
    with pytest.raises(PatternError, match=cause):
        Rule.parse(rule)
