"""Made-up material for the board's tests."""

HOSTILE = 'AITA for <img src=x onerror="window.ran=1"><script>window.ran=1</script> {{ 7*7 }}?'
PAGES = ["/", "/holds", "/library", "/trends", "/health", "/story?id=hostile", "/story?id=flagged"]
