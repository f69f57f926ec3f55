"""Read a story once with the fine-tuned encoder, for its holds, card and rank."""
