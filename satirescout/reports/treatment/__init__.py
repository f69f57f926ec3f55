"""Build a writer's pack for a story, generate its treatment, and write both as a document."""
