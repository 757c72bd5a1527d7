# The default run with more Monte Carlo effort, and with half-spaces in R^10 at the paper's own M.
extends: default
max_size: 200000
ridge_size: 4096
sizes: [16, 64, 256, 1024, 2048, 4096, 16384, 65536]
trial_jobs: 6
effort: 5
classes:
  halfspaces-10: {kind: halfspaces, dim: 10}
