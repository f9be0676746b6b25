"""`make bench`: our figures beside the peers', from one run."""
