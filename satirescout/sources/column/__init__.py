"""Read letters from advice columns, and stories from any feed."""
