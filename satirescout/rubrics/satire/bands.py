"""Where a share falls within a run's band."""


def within_band(share: float, least_share: float, most_share: float, least_points: float) -> float:
    """A band is one point wide, and is climbed evenly between its two shares."""
    return least_points + min(1, (share - least_share) / (most_share - least_share))
