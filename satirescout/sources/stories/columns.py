"""Name the columns of a table of stories, as people and tools usually spell them in English and Chinese."""

import re
from collections.abc import Mapping
from typing import Any

from satirescout.core.files.cells import is_left_open

# For each field of a `StoryItem`, in order of trust. They match in any case and spacing.
NAMES = {
    "title": "title headline subject heading storytitle posttitle 标题 標題 题目 題目 故事标题 帖子标题 主题 主題",
    "text": "text body content story selftext fulltext storytext posttext postbody postcontent letter article "
    "message description summary 正文 内容 內容 内文 內文 故事 故事内容 故事正文 帖子内容 文本 全文 原文 简介 摘要",
    "url": "url link permalink sourceurl sourcelink storyurl storylink posturl postlink href weblink source "
    "链接 鏈接 連結 连结 网址 網址 原文链接 来源链接 帖子链接 地址 来源 來源",
    "id": "id storyid postid threadid 编号 編號",
    "platform": "platform site 平台 网站 網站",
    "community": "community forum board section category subreddit 版块 板块 版塊 看板 社区 社區 分类 分類 小组",
    "author": "author username user poster writer 作者 用户 用戶 用户名 发帖人 楼主 樓主",
    "published_at": "publishedat published createdat createdutc created postedat posted date pubdate datetime "
    "timestamp time 发布时间 發布時間 發佈時間 发表时间 发帖时间 发布日期 日期 时间 時間",
    "score": "score votes upvotes likes likecount points 点赞 点赞数 點讚數 赞数 赞 得分 分数 票数",
    "num_comments": "numcomments commentcount commentscount replycount replies comments "
    "评论数 評論數 回复数 回覆數 留言數 评论",
    "is_nsfw": "isnsfw nsfw over18 adult 成人内容 限制级",
    "licence": "licence license 许可 许可证 授权 授權",
    "credit": "credit attribution 署名",
}
REQUIRED = ("title", "text", "url")
# A header row is known by any of these.
HEADER_NAMES = [name for field in REQUIRED for name in NAMES[field].split()]


def _folded(name: str) -> str:
    """Drop a remark in brackets too, as in "Date (UTC)"."""
    return re.sub(r"[(（].*|[\W_]", "", name.lower())


def cells_by_field(row: Mapping[str, Any]) -> dict[str, list[Any]]:
    """List the filled cells that each field may take, the likeliest first. A field with no column is absent."""
    cells = {_folded(name): value for name, value in reversed(list(row.items()))}
    return {
        field: [cells[name] for name in present if not _is_empty(cells[name])]
        for field, names in NAMES.items()
        if (present := [name for name in names.split() if name in cells])
    }


def _is_empty(value: object) -> bool:
    return value is None or is_left_open(value) or (isinstance(value, str) and not value.strip())
