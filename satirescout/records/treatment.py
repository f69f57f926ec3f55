"""Model the part of a treatment that a language model writes: logline, characters, episodes and paywall."""

from pydantic import BaseModel, Field

EPISODE_SECONDS = 90
FEWEST_EPISODES, MOST_EPISODES = 2, 100


class Character(BaseModel):
    name: str
    role: str
    description: str


class OutlineEpisode(BaseModel):
    number: int
    title: str
    summary: str
    cliffhanger: str
    seconds: int = EPISODE_SECONDS


class GeneratedTreatment(BaseModel):
    model: str
    title: str
    logline: str
    characters: list[Character]
    episodes: list[OutlineEpisode] = Field(min_length=FEWEST_EPISODES)
    paywall_after: int
    """The number of the last free episode."""
    paywall_question: str
    episodes_requested: int
    names_masked: int
    """How many of the story's own names the model kept, which now read `[name]`."""
