"""Provide made-up seed responses, in the formats that the mock servers do not write."""

OLD_SEARCH = b"""<html><body class="combined-search-page"><div class="search-result-listing">
<div class="search-result search-result-link" data-fullname="t3_s1"><a class="search-title">Goose</a>
<span class="search-score">1,204 points</span><a class="search-comments" href="/r/AITAH/comments/s1/g/">87</a>
<span class="search-time"><time datetime="2026-03-01T00:00:00+00:00">then</time></span>
<span class="search-author"><a class="author">pondkeeper</a></span><a class="search-subreddit-link">r/AITAH</a>
<div class="search-result-body"><div class="md"><p>It bit me.</p><ul><li>twice</li></ul></div></div></div>
<span class="nextprev"><a rel="next" href="/search?after=t3_s1">next</a></span></div></body></html>"""

OLD_THREAD = b"""<html><body class="comments-page"><div class="linkinfo"><div class="score">9 (90% upvoted)</div></div>
<div id="siteTable"><div class="thing link self" data-fullname="t3_p1" data-author="pondkeeper"
data-subreddit="AITAH" data-timestamp="1770000000000" data-comments-count="3"><div class="entry">
<a class="title">Goose</a><div class="usertext-body"><div class="md"><p>It bit me.</p></div></div></div></div></div>
<div class="commentarea"><div class="thing comment" data-fullname="t1_c1" data-author="heron"><div class="entry">
<span class="score unvoted" title="3">3</span><div class="md"><p>NTA</p></div></div><div class="child">
<div class="thing comment" data-fullname="t1_c2" data-author="coot"><div class="entry"><div class="md">Yes</div></div>
</div><div class="thing morechildren"><a onclick="return morechildren(this, 't3_p1', 'top', 't1_c3,t1_c4')">more</a>
</div></div></div></div></body></html>"""

ATOM_COMMENTS = "".join(
    f'<entry><author><name>/u/heron</name></author><content type="html">NTA</content><id>t1_c{n}</id></entry>'
    for n in (1, 2)
)

SATIRE_ATOM = b"""<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en"><title>Gazette</title>
<link rel="next" href="?start=26"/><entry><title>Goose Elected</title><link href="/goose.html"/>
<author><name>Staff</name></author><category term="Local"/><updated>2026-03-01T10:00:00Z</updated>
<content type="html">&lt;p&gt;It won.&lt;/p&gt;</content></entry></feed>"""

UNMARKED_ARTICLE = b"""<html><head><title>Goose Elected</title><script type="application/ld+json">
{"@graph": [{"@type": ["NewsArticle"], "headline": "Goose Elected", "datePublished": "2026-03-01",
"articleSection": ["Local"], "url": "https://gazette.test/goose/"}]}</script></head><body><article>
<p>The goose took the ward by a wide margin, and then bit the returning officer.</p></article></body></html>"""

CARDS = b"""<html lang="en"><head><link rel="alternate" type="application/rss+xml" href="/feed/"></head>
<body class="home"><ul><li class="wp-block-post category-local"><h3 class="wp-block-post-title">
<a href="https://gazette.test/goose/">Goose Elected</a></h3><time datetime="2026-03-01">then</time></li></ul>
</body></html>"""

BLOCK_PAGE = b"""<html><head><title>Just a moment...</title></head><body><div class="interstitial"><h3>Wait</h3>
<a href="/login">in</a></div><script>window._cf_chl_opt = 1</script></body></html>"""

ERROR = b"""{"error": {"code": 190, "error_subcode": 1, "errors": [{"reason": "keyInvalid"}], "details": []},
"errors": [{"title": "No", "type": "a/b", "detail": "No"}], "code": 40001, "message": "No", "reason": "private",
"BaseResp": {"StatusCode": 7, "StatusMessage": "No"}}"""
