"""Every name, number and address here is made up."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from satirescout.analysis.model_cards import bundled_card
from satirescout.analysis.privacy import Detail, find_personal_details, is_pseudonym, mask, pseudonym
from training.labelled import LABELLED
from training.privacy import measure_spans, measure_stories

DETAILS = {
    "email": [
        "jo.bloggs+x@example.co.uk",
        r"jo\_b@example.com",
        "jo [at] example [dot] com",
        "jo(at)example.org",
        "jo dot bloggs at gmail dot com",
        "jo99 @ gmail.com",
        "jo99@gmail",
        "dee.o'neil@example.com",
        "d'arcy.o’neil@example.com",
        "ｊｏ＠example．com",
        "jo**b**@exam\u00adple.com",
        "jo at hotmail.fr",
        "jo_b at gmail",
        "jo {dot} b {at} example {dot} org",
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
        r"202\-555\-0143",
        "２０２－５５５－０１４３",
        "two oh two, five five five, 0143",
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
        "Flat 3, 27 Old Kiln Gardens, Bristol BS6 5TT",
        "6 Egret Cove, Ocala, FL 34470",
        "Unit 5/12 Ocean Parade, Coffs Harbour NSW 2450",
        "Ahornstraße 5, 10115 Berlin, Germany",
        "Calle de Alcalá 42, 3º B, 28014 Madrid",
        "17 O'Hara Street, Dublin 1, D01 F5P2",
        "Vrbova 9, Apt. 2, Brno, Czech Republic",
        "Old Kiln Gardens, Bristol BS6 5TT",
        "Wren Cottage, Glebe Lane, Upper Mallow GL7 2ZZ",
        "Egret Cove, Ocala, FL 34470",
        "Ocean Parade, Coffs Harbour NSW 2450",
        "Ahornstraße, 10115 Berlin",
        "alder street, akron oh 44301",
        "PSC 1234, Box 5678, APO AE 09012",
        "the corner of Alder Street and Fifth Avenue",
        "杭州市西湖区桂花路8号3栋502室",
    ],
    "location": ["48.85837, 2.29448", "40°26'46\"N 79°58'56\"W"],
    "handle": ["u/some_one", "/u/some-one", r"u/some\_one", "@some.one", "r/u_some_one"],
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
    "I work at Yahoo, and I counted one two three four five six seven eight",
    "she was born in 1990, her birthday is March 3, and the party was on 3/14/2020",
    "we took Mary Ann and Uncle Bob to Olive Garden, Ann Taylor and Grace Miller Dental in New York",
    "my aunt met Taylor Swift, and my dad looks like Colin Hanks",
    "7 Most Common Scams, As Voting In 28 States Has Passed 2014 Levels And 3 Supreme Court Justices Nap",
    "I told Sarah Mike was late, and I bought a van on Main Street in Akron for 20000 dollars",
    "I live in Texas 3 hours away, with a PS4 1TB and an Xbox 360",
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
        ("Mail _jo@example.com_ now", "Mail _[email]_ now"),
        ("find her on tiktok jo_b77", "find her on tiktok [handle]"),
        ("he goes by sunnyjo on Twitch", "he goes by [handle] on Twitch"),
        ("he lives at 31 aspen court in akron", "he lives at [address]"),
        ("At 12 Elm Street, Sarah said no", "At [address], Sarah said no"),
        ("I left 12 Elm St. Then we ate", "I left [address]. Then we ate"),
        ("Ana Marie Vellacott, born 3 May 1980", "Ana Marie [surname], born [birthdate]"),
        ("DOB: 1980-05-03.", "DOB: [birthdate]."),
        ("My boss Folasade Okonjo lied. Okonjo quit.", "My boss Folasade [surname] lied. [surname] quit."),
        ("I told Mrs. O'Dowd and Tom Baker", "I told Mrs. [surname] and Tom [surname]"),
        ("Then Karen Holt-Reyes called", "Then Karen [surname] called"),
        ("I had lunch with Anjalee Thiruvengadam today", "I had lunch with Anjalee [surname] today"),
        ("Rose Lee owes me rent", "Rose [surname] owes me rent"),
        ("My landlord Ian Church said no", "My landlord Ian [surname] said no"),
        ("I hate Brenda Vellacott", "I hate Brenda [surname]"),
        ("my boss dale vellacott lied", "my boss dale [surname] lied"),
        ("she lives at Thirty-One Aspen Court now", "she lives at [address] now"),
        ("my venmo is Jo-Bloggs-4, thanks", "my venmo is [handle], thanks"),
        ("my aunt (b. 03.05.1980)", "my aunt (b. [birthdate])"),
        ("I carpool beside Nell Tremlow", "I carpool beside Nell [surname]"),
        ("We finally forgave Edgar Tremlow", "We finally forgave Edgar [surname]"),
        ("her maiden name is Pruszynski", "her maiden name is [surname]"),
        (
            "他说，电话１３８００１３８０００，邮箱jo@example.com吧！👨‍👩‍👧",
            "他说，电话[phone]，邮箱[email]吧！👨‍👩‍👧",
        ),
        ("İ😀 é 202-555-0143", "İ😀 é [phone]"),
    ],
)
def test_a_label_gives_a_detail_away(text, masked):
    assert mask(text) == masked


def test_fiction_keeps_its_names_and_spans_from_elsewhere_are_masked():
    assert mask("Dale Vellacott, 202-555-0143", keep_names=True) == "Dale Vellacott, [phone]"
    assert mask("ask Zed, 202-555-0143", also=[Detail(4, 7, "surname")]) == "ask [surname], [phone]"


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


def test_the_card_is_fresh():
    assert bundled_card("privacy") is not None


@pytest.mark.skipif(not LABELLED.is_dir(), reason="needs the labelled sets")
def test_held_out_details_are_masked_and_ordinary_stories_are_not():
    figures = measure_spans()
    assert figures["contact_recall"].value >= 0.9
    assert figures["address_recall"].value >= 0.9
    assert measure_stories("aita").value >= 0.97
