"""Train and measure strategies."""
