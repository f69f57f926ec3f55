"""Downloader middlewares that throttle, retry, obey robots.txt, set user agents, record and replay."""
