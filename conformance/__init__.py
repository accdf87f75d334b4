"""Proof that the core gives the same results on CPython and in JavaScript. README.md explains the parts."""
