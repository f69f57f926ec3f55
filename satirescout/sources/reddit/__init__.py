"""Build the requests for Reddit and the Arctic Shift archive, and parse their responses."""
