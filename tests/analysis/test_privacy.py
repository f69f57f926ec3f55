"""Every name, number and address here is made up."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from satirescout.analysis.model_cards import bundled_card
from satirescout.analysis.privacy import Detail, find_personal_details, is_pseudonym, mask, pseudonym

DETAILS = {
    "email": [
        "jo.bloggs+x@example.co.uk",
        r"jo\_b@example.com",
        "jo [at] example [dot] com",
        "jo(at)example.org",
        "jo dot bloggs at gmail dot com",
        "jo99 @ gmail.com",
        "jo99@gmail",
    ],
    "phone": [
        "(202) 555-0143",
        "202.555.0143",
        "2025550143",
        "555-0143",
        "1-800-555-0100",
        "+44 20 7946 0958",
        "+1 (202) 555-0143 ext. 12",
        "07700 900123",
        "06 39 98 12 34",
        "01.99.00.12.34",
    ],
    "card": ["4111 1111 1111 1111", "4111-1111-1111-1111", "378282246310005", "5500 0000 0000 0004"],
    "iban": ["GB82WEST12345698765432", "DE89 3704 0044 0532 0130 00", "BE68 5390 0754 7034"],
    "ssn": ["078-05-1120", "078 05 1120"],
    "ip": ["192.0.2.17", "2001:db8::8a2e:370:7334"],
    "address": [
        "42 Wallaby Way",
        "12 elm street",
        "221B Baker Street, London NW1 6XE",
        "742 N. Evergreen Terrace, Apt. 3, Springfield, IL 62704",
        "350 5th Ave",
        "Musterstraße 12",
        "8 rue des Lilas",
        "P.O. Box 77",
    ],
    "location": ["48.85837, 2.29448", "40°26'46\"N 79°58'56\"W"],
    "handle": ["u/some_one", "/u/some-one", r"u/some\_one", "@some.one"],
    "profile": ["https://www.instagram.com/some.one/", "facebook.com/some.one", "reddit.com/user/some_one"],
}
KEPT = [
    "I (28F) told my MIL and Sarah on r/AmItheAsshole",
    "he owes $1,200, then 150 000 euros, then $12500000, then 1.250.000",
    "a salary of 45000-55000 or 800-1200 a month",
    "on 2021-03-04 10:30, 12/25/2020, 25.12.2020 and 3/4/21 - 5/6/21",
    "from 2015-2019, in 2018 2019 2020, or 1998/1999",
    "open 9:00-17:30, 10.30-11.45, at 12:30:45 or @5pm",
    "a 5 minute drive, 2 blocks down the street, a 2 lane road, a 3 day road trip",
    "my 2 kids drive me mad and 3 friends place bets",
    "ages 10 12 14 16, and pi is 3.14159265",
    "my insta is private. Her snapchat is full of cats, and my venmo is empty.",
    "I work at example.com and/or at home; see the menu/prices",
    "https://example.com/news/20201225/123456789",
]


@pytest.mark.parametrize(("kind", "detail"), [(kind, one) for kind, many in DETAILS.items() for one in many])
def test_each_kind_is_masked_whole(kind, detail):
    assert mask(f"So, {detail} then, he said.") == f"So, [{kind}] then, he said."
    assert find_personal_details(detail) == [Detail(0, len(detail), kind)]


@pytest.mark.parametrize("text", KEPT)
def test_what_carries_the_story_is_kept(text):
    assert mask(text) == text


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("My insta is janedoe, add me", "My insta is [handle], add me"),
        ("snap: jane_doe99 ok", "snap: [handle] ok"),
        ("Her Instagram is jane.doe", "Her Instagram is [handle]"),
        ("my zip code is 62704", "my zip code is [address]"),
        ("my number is 55501432", "my number is [phone]"),
        ("İ😀 é 202-555-0143", "İ😀 é [phone]"),
    ],
)
def test_a_label_gives_a_detail_away(text, masked):
    assert mask(text) == masked


def test_an_address_straight_after_a_number_is_masked():
    assert "Elm" not in mask("202-555-0143 12 Elm Street")


PIECES = [*(one for many in DETAILS.values() for one in many), *KEPT, *" .-@/(1a\n", "[phone]", "my ig is "]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=8).map("".join))
def test_nothing_is_found_after_masking(text):
    details = find_personal_details(text)
    edges = [edge for start, end, _ in details for edge in (start, end)]
    assert edges == sorted(edges)
    assert (mask(text) != text) == bool(details)
    assert find_personal_details(mask(text)) == []
    assert mask(mask(text)) == mask(text)


PLANTED = [(one, f"[{kind}]") for kind, many in DETAILS.items() for one in many]
STORY_FACTS = st.one_of(
    st.builds("my sister ({}{})".format, st.integers(1, 99), st.sampled_from("FM")),
    st.builds("{}{:,}".format, st.sampled_from("$£€"), st.integers(1, 10**10)),
    st.builds("{} dollars".format, st.integers(1, 10**10)),
    st.builds(
        date.strftime,
        st.dates(date(1950, 1, 1), date(2050, 1, 1)),
        st.sampled_from(["%Y-%m-%d", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%m/%d/%y", "%B %d, %Y"]),
    ),
    st.sampled_from(KEPT),
)
WRAPPINGS = ["{}", "({})", '"{}"', "**{}**", "> {}", "- {}", "“{}”", "中 {} 😀", "Edit: {}!", "|{}|"]


@settings(max_examples=120)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(PLANTED) | STORY_FACTS.map(lambda fact: (fact, fact)),
            st.sampled_from(WRAPPINGS),
            st.sampled_from(["\n", "\r\n\r\n", " and ", ", then ", "; ", "\t"]),
        ),
        max_size=6,
    )
)
def test_details_go_and_ages_sums_and_dates_stay_wherever_they_stand(parts):
    text, masked = ("".join(wrap.format(pair[side]) + gap for pair, wrap, gap in parts) for side in (0, 1))
    assert mask(text) == masked


def test_a_pseudonym_follows_the_name_and_the_key():
    name = pseudonym("Some_One", b"key")
    assert name == pseudonym("some_one", b"key")
    assert name not in (pseudonym("some_one", b"other"), pseudonym("some_two", b"key"))
    assert is_pseudonym(name)
    assert not is_pseudonym("anon_throwaway")
    assert not is_pseudonym(name + "\n")


def test_the_card_is_fresh_and_meets_the_target():
    card = bundled_card("privacy")
    assert card is not None
    assert card.figures["contact_recall"].value >= 0.9
