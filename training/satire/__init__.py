"""Fine-tune, calibrate and measure the satire engines."""
