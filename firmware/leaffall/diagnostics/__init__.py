"""The self-test and the pixels' calibration. They are loaded only when asked for."""
