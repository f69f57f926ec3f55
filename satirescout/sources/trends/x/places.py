"""Map each country that has a trend list to its WOEID on X and its page on trends24."""

from typing import NamedTuple


class Place(NamedTuple):
    woeid: int
    page: str


PLACES = {
    "AE": Place(23424738, "united-arab-emirates"),
    "AR": Place(23424747, "argentina"),
    "AU": Place(23424748, "australia"),
    "BR": Place(23424768, "brazil"),
    "CA": Place(23424775, "canada"),
    "CO": Place(23424787, "colombia"),
    "DE": Place(23424829, "germany"),
    "EG": Place(23424802, "egypt"),
    "ES": Place(23424950, "spain"),
    "FR": Place(23424819, "france"),
    "GB": Place(23424975, "united-kingdom"),
    "ID": Place(23424846, "indonesia"),
    "IE": Place(23424803, "ireland"),
    "IL": Place(23424852, "israel"),
    "IN": Place(23424848, "india"),
    "IT": Place(23424853, "italy"),
    "JP": Place(23424856, "japan"),
    "KR": Place(23424868, "korea"),
    "MX": Place(23424900, "mexico"),
    "MY": Place(23424901, "malaysia"),
    "NL": Place(23424909, "netherlands"),
    "NZ": Place(23424916, "new-zealand"),
    "PH": Place(23424934, "philippines"),
    "SA": Place(23424938, "saudi-arabia"),
    "SG": Place(23424948, "singapore"),
    "TH": Place(23424960, "thailand"),
    "TR": Place(23424969, "turkey"),
    "US": Place(23424977, "united-states"),
    "VN": Place(23424984, "vietnam"),
    "ZA": Place(23424942, "south-africa"),
}
