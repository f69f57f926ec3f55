"""Make up an advice column's posts, for the mock WordPress site to serve."""

from datetime import datetime
from html import escape

from tools.standin.wordpress import FakePost

ANSWER = "You are allowed to want your desk back, and you should say so."


def letter_post(slug: str, published: datetime, *letters: str) -> FakePost:
    """One letter is introduced. Several stand under numbered headings."""
    markup = "" if len(letters) == 1 else "<p>Here are today’s short answers.</p>"
    for number, letter in enumerate(letters, 1):
        opening = (
            "A reader writes:" if len(letters) == 1 else f"<strong>{number}. Goose trouble {number}</strong>"
        )
        quoted = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in letter.split("\n\n"))
        markup += f"<p>{opening}</p><blockquote>{quoted}</blockquote><p>{ANSWER}</p>"
    return FakePost(slug, slug.replace("-", " "), f"A reader writes: {letters[0]}", published, markup=markup)
