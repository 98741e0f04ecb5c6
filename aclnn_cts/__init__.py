"""Conformance suite for aclnn, the C operator API of Ascend NPUs."""

__version__ = "0.2.0"
