"""`make bench`. All timings live here, and none in the tests."""
