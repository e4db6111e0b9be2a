"""The figures in docs/figures.md. They are measurements, and never pass or fail."""
