"""Downloader components: pace, retries, robots.txt, user agents, recording and replay."""
