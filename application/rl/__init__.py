"""Games as environments for reinforcement learning. It needs the `rl` extra."""
