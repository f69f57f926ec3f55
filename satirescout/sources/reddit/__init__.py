"""Reddit and the Arctic Shift archive: what to ask, and each answer as posts or a named refusal."""
