"""Creating, finding, joining and starting games."""
