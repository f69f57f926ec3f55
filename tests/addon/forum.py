"""A made-up forum on loopback, in the markup that the example project reads."""

from tools.standin.server import Reply

HTML = {"Content-Type": "text/html; charset=utf-8"}
STORIES = {
    "812": (
        "My sister wore my wedding dress to her own party",
        "My sister borrowed the key to my flat while I was away for work. When I came back, my wedding dress was "
        "gone from the wardrobe. She swore that she had not seen it, and our mother told me to stop accusing her. "
        "A week later a friend sent me photographs of her engagement party, and there she was in my dress, cut "
        "off at the knee. I drove over and asked her to pay for it in front of the whole family. She laughed and "
        "said that it looked better on her. So I took her to the small claims court, and last month the judge "
        "made her pay every penny. She still rings me on 415-555-0134 to shout.",
    ),
    "813": (
        "My neighbour built his shed on my side of the fence",
        "I came home from holiday to find a new shed standing in my garden. My neighbour said that the land had "
        "always been his. I paid for a survey, which showed that his garage was on my land too. He moved the shed.",
    ),
}


def forum(seen):
    if seen.path == "/robots.txt":
        return Reply("User-agent: *\nDisallow: /members\n")
    if seen.path == "/latest":
        return Reply("".join(f'<a class="thread" href="/t/{each}">.</a>' for each in STORIES), 200, HTML)
    if story := STORIES.get(seen.path.removeprefix("/t/")):
        page = (
            f'<html><body><h1>{story[0]}</h1><i class="author">Marigold77</i>'
            f'<time datetime="2026-12-19T08:00:00+01:00"></time><div class="post"><p>{story[1]}</p>'
            '<p>What would <b>you</b> have done?</p></div><p class="reply">Good for you.</p></body></html>'
        )
        return Reply(page, 200, HTML)
    return Reply("no such page", 404)
