"""Fine-tune, export and measure the story reader."""
