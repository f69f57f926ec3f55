"""Pinterest reports some countries only as part of a group."""

_GROUPS = (
    "DE+AT+CH",
    "GB+IE",
    "IT+ES+PT+GR+MT",
    "PL+RO+HU+SK+CZ",
    "SE+DK+FI+NO",
    "NL+BE+LU",
    "MX+AR+CO+CL",
    "AU+NZ",
)
_ALONE = ("US", "CA", "DE", "FR", "ES", "IT", "AR", "BR", "CO", "MX")

MARKETS = {country: market for market in (*_GROUPS, *_ALONE) for country in market.split("+")}
"""The smallest market that holds each country."""


def market_of(region: str) -> str:
    return MARKETS.get(region, region)
