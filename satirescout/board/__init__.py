"""The review board: server-rendered pages over the library, for this machine alone."""
