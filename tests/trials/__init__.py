"""Trials that need minutes or root, so pytest does not run them. See docs/testing.md."""
