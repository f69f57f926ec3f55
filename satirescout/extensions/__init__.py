"""What watches a crawl: its grade, its recording and its feeds."""
