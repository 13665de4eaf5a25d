"""IR to findings. A rule sees no syntax and no framework."""
