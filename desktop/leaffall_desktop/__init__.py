"""The `leaffall` command and the browser page."""
