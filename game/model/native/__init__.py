"""Kernels: Python functions that numba compiles once, and that then run as cached machine code."""
