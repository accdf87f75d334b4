"""A profiler for Claude Code sessions."""
