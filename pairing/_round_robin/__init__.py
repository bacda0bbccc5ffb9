"""A round robin's schedule and the drawing of its numbers: C.05 and its annexes."""
