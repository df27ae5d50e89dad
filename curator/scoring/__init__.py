"""Pure functions: the rubric and its calibration."""
