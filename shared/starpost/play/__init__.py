"""Running a ruleset: the same code plays a hosted step, a simulation and a replay."""
